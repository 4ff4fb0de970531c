import json

from django import template

from trophies import announcements
from trophies.models import Trophy

register = template.Library()


@register.simple_tag(takes_context=True)
def unannounced_trophies(context: template.Context) -> list[Trophy]:
    """For a whole page. An answer to htmx gets them from the middleware, since htmx may keep only a part of it."""
    request, player = context.get("request"), context.get("player")
    if not (request and player and player.pk) or request.htmx or request.method == "HEAD":
        return []
    return announcements.for_page(player)


@register.filter
def names_by_id(trophies: list[Trophy]) -> str:
    return json.dumps([[trophy.pk, trophy.local_name] for trophy in trophies], ensure_ascii=False)
