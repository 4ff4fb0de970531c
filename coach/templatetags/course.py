"""The course's parts that Help and the Learn tab share."""

from typing import Any

from django import template

from accounts.models import Player
from coach.course.tips import TIPS

register = template.Library()


@register.inclusion_tag("coach/course/_tips.html")
def tips(player: Player) -> dict[str, Any]:
    return {"tips": TIPS, "player": player}
