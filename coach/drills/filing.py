"""Turning a finished review into the player's drills and accuracy, and keeping them through a sign-in."""

from datetime import date
from uuid import UUID

from django.db import transaction

from accounts.models import Player
from coach.drills.selection import drills_of
from coach.models import Accuracy, Drill, key_of
from coach.reports.loading import load_report
from coach.reports.records import Report
from games.models import Review, Run


@transaction.atomic
def file(run_id: UUID) -> None:
    """Safe to repeat. If a sign-in takes the run to another player meanwhile, the review is left for the sweep."""
    owner = Player.objects.select_for_update(no_key=True).filter(pk__in=Run.objects.filter(pk=run_id).values("player"))
    if (player := owner.first()) is None:
        return
    due = Review.objects.unfiled().filter(run=run_id, run__player=player)
    if (review := due.select_related("run").first()) and review.report:
        report = load_report(review.report)
        _save_accuracy(review.run, report)
        _make_drills(review.run, report)
        due.update(filed=True)


def _save_accuracy(run: Run, report: Report) -> None:
    ended_at = run.ended_at or run.created_at
    Accuracy(run=run, player_id=run.player_id, ended_at=ended_at, percent=report["accuracy"]).save()


def _make_drills(run: Run, report: Report) -> None:
    """The newest drill is offered first, so the costliest mistake is stored last."""
    faults = sorted(drills_of(report), key=lambda fault: fault["loss"])
    drills = [
        Drill(player_id=run.player_id, key=key_of(fault), run=run, move=fault["move"], fault=fault) for fault in faults
    ]
    Drill.objects.bulk_create(drills, batch_size=100, ignore_conflicts=True)


def merge_guest(guest: Player, member: Player) -> None:
    """The caller holds both players' locks. If both have a drill, the one answered later is kept."""
    guest.accuracies.update(player=member)
    shared = {drill.key: drill for drill in member.drills.filter(key__in=guest.drills.values("key"))}
    for drill in guest.drills.filter(key__in=member.drills.values("key")):
        min(drill, shared[drill.key], key=lambda each: each.answered_on or date.min).delete()
    guest.drills.update(player=member)
