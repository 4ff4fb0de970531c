"""What rooms add to other apps' pages."""

from typing import Any

from django import template

from rooms.views import recent

register = template.Library()


@register.inclusion_tag("rooms/_card.html", takes_context=True)
def rooms_card(context: template.RequestContext) -> dict[str, Any]:
    """For the Friends tab: open a room, join one, or go back to the last."""
    return {"player": context["player"], "room_code": recent.code_of(context.request)}
