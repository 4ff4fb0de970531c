"""Holding a score for staff, and their decision on it."""

from typing import Any

from django.db import transaction

from accounts.models import Player
from games.models import Run
from hosting import moderation
from hosting.models import Check
from rankings import standings

FEWEST_MOVES = 100  # No check can hold a shorter run.


@transaction.atomic
def conclude(check: Check, **found: Any) -> bool:
    """Store what a check found, unless it was made or deleted meanwhile. True if that holds the score."""
    player = Player.with_deleted.select_for_update(no_key=True).filter(pk=check.run.player_id).first()
    stored = Check.objects.pending().filter(pk=check.pk).update(queued_at=None, **found)
    if not (player and stored and found["finding"]):
        return False
    Run.objects.filter(pk=check.pk).update(held=True)
    standings.sync(player)
    return True


def decisions_for(run: Run) -> list[str]:
    if run.hidden:
        return ["show"]
    return ["release", "hide"] if run.held else []


@transaction.atomic
def decide(check: Check, decision: str) -> bool:
    """False if someone else has decided meanwhile."""
    run = Player.objects.lock(check.run.player_id).runs.get(pk=check.pk)
    if decision not in decisions_for(run):
        return False
    if decision == "hide":
        moderation.hide(run)
    else:
        moderation.release(run)
    return True
