"""The coach's hint button and filters, for other packages' pages."""

from typing import Any

from django import template

from accounts.models import Player
from coach.fairness import why_no_advice, why_no_hint
from coach.reports.reason_texts import direction_name
from coach.reviews import asking
from games.models import Run

register = template.Library()
register.filter(direction_name)


@register.inclusion_tag("coach/_hint.html", takes_context=True)
def hint_button(context: template.Context, run: Run) -> dict[str, Any]:
    """Nothing, and no query, for a kind of run that has no hints."""
    return {"run": run, "offered": not why_no_hint(context["player"], run)}


@register.filter
def reviewable(run: Run, player: Player) -> bool:
    """A recorded run skips the fairness queries, because its result is rendered in its last move's request."""
    return not asking.why_not_reviewable(run) and (run.counts or not why_no_advice(player, run))
