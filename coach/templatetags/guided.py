"""The buttons that start or continue a guided game."""

from typing import Any

from django import template

from accounts.models import Player
from coach.course.positions import TIDY_TILES
from coach.habits import HOME
from games.models import Run

register = template.Library()


@register.inclusion_tag("coach/guided/_choices.html")
def guided_game(player: Player, corner: str = "") -> dict[str, Any]:
    latest = Run.objects.of(player).open_guided().first()
    return {"player": player, "corner": corner or HOME, "latest": latest, "tiles": TIDY_TILES}


@register.inclusion_tag("coach/guided/_starts.html")
def guided_starts(player: Player, corner: str) -> dict[str, Any]:
    return {"player": player, "corner": corner or HOME, "tiles": TIDY_TILES}
