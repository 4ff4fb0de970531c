"""Training's few appearances on other pages."""

from typing import Any

from django import template

from accounts.models import Player
from games import coaching
from games.models import Run
from games.reasons import direction_name
from training.drilling import Day
from training.fairness import why_no_advice, why_no_hint

register = template.Library()
register.filter(direction_name)


@register.inclusion_tag("training/_card.html")
def training_card(player: Player) -> dict[str, Any]:
    return {"day": Day(player)}


@register.inclusion_tag("training/_hint.html", takes_context=True)
def hint_button(context: template.Context, run: Run) -> dict[str, Any]:
    """Nothing, and no query, for a kind of run that has no hints."""
    return {"run": run, "offered": not why_no_hint(context["player"], run)}


@register.filter
def reviewable(run: Run, player: Player) -> bool:
    """A recorded run's last move brings its result, and is spared the queries."""
    return not coaching.why_not_reviewable(run) and (run.counts or not why_no_advice(player, run))
