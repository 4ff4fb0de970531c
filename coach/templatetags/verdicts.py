"""The verdict on a lost game, for the play page and the review."""

from typing import Any

from django import template

from coach.verdicts.card import card_context
from games.models import Run

register = template.Library()


@register.inclusion_tag("coach/_verdict.html", takes_context=True)
def verdict_card(context: template.Context, run: Run, with_board: bool = True) -> dict[str, Any]:
    """Nothing for a run that has no verdict."""
    return card_context(context["player"], run) | {"with_board": with_board}
