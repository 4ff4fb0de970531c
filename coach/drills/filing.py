"""Turning a finished review into the player's drills and accuracy, and keeping them through a sign-in."""

from datetime import date
from uuid import UUID

from django.db import transaction

from accounts.models import Player
from coach.models import Accuracy, Drill, key_of
from coach.reports.records import Report, drills_of
from games.models import Review, Run


@transaction.atomic
def file(run_id: UUID) -> None:
    """Safe to repeat. If a sign-in takes the run to another player meanwhile, the review is left for the sweep."""
    owner = Player.objects.select_for_update(no_key=True).filter(pk__in=Run.objects.filter(pk=run_id).values("player"))
    if (player := owner.first()) is None:
        return
    due = Review.objects.unfiled().filter(run=run_id, run__player=player)
    if (review := due.select_related("run").first()) and review.report:
        _keep_accuracy(review.run, review.report)
        _make_drills(review.run, review.report)
        due.update(filed=True)


def _keep_accuracy(run: Run, report: Report) -> None:
    ended_at = run.ended_at or run.created_at
    Accuracy(run=run, player_id=run.player_id, ended_at=ended_at, percent=report["accuracy"]).save()


def _make_drills(run: Run, report: Report) -> None:
    """The newest drill is offered first, so the costliest mistake is stored last."""
    faults = sorted(drills_of(report), key=lambda fault: fault["loss"])
    drills = [
        Drill(player_id=run.player_id, key=key_of(fault), run=run, move=fault["move"], fault=fault) for fault in faults
    ]
    Drill.objects.bulk_create(drills, batch_size=100, ignore_conflicts=True)


def move_over(guest: Player, member: Player) -> None:
    """Under both players' locks. Of a drill that both have, the later answer stands."""
    guest.accuracies.update(player=member)
    shared = {drill.key: drill for drill in member.drills.filter(key__in=guest.drills.values("key"))}
    for drill in guest.drills.filter(key__in=member.drills.values("key")):
        min(drill, shared[drill.key], key=lambda each: each.answered_on or date.min).delete()
    guest.drills.update(player=member)
