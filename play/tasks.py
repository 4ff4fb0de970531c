"""Background work that spans packages."""

import logging
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from celery import Task, shared_task
from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from dailies import recording
from dailies.models import Puzzle, Streak
from games import passes
from games import tasks as coach
from games.models import Review, Run, Yardstick
from games.moves import HeadStart
from games.queueing import enqueue
from rankings import entries, verification
from rankings.models import Entry
from trophies import awarding
from trophies.models import Trophy
from trophies.tasks import backfill

HEARTBEAT = "heartbeat"
LOST_AFTER = timedelta(seconds=45)
_BATCH = 500
logger = logging.getLogger(__name__)


@shared_task
def verify(run_id: UUID) -> None:
    if (entry := Entry.objects.pending().select_related("run").filter(pk=run_id).first()) is None:
        return
    fault = verification.fault_in(entry)  # The long part, with no lock held.
    with transaction.atomic():
        player = Player.objects.select_for_update(no_key=True).filter(pk=entry.player_id).first()
        if player and entries.settle(player, entry, fault):
            awarding.settle([player.pk], entry.run)
            logger.info("Run %s: %s", run_id, f"rejected. {fault}" if fault else "verified")


@shared_task
def recount_streaks(number: int) -> None:
    """Bring stored streaks, and the trophies that rest on them, into line with a puzzle's excuse."""

    def recount(players: list[Player]) -> None:
        ids = set(Streak.objects.filter(player__in=players).values_list("player", flat=True))
        for player in players:
            if player.pk in ids:
                recording.recount(player)
        awarding.settle(ids)

    passes.advance(Puzzle.objects.filter(number=number), recount_streaks, recount)


@shared_task
def give_head_start(run_id: UUID) -> None:
    """Play the moves that a practice run takes over from a long one."""
    due = Run.objects.pending().filter(pk=run_id)
    if (run := due.select_related("origin").first()) is None or run.origin is None:
        return
    head_start = HeadStart(run.origin, run.origin_move)  # The long part, with no lock held.
    with transaction.atomic():
        if run := due.select_for_update(no_key=True).first():
            head_start.give_to(run)


class Backlog(NamedTuple):
    name: str
    rows: QuerySet[Any]
    task: "Task[Any, Any]"


def backlogs() -> list[Backlog]:
    """All pending work, as the database knows it. Each task takes its row's key."""
    return [
        Backlog("Scores to verify", Entry.objects.pending(), verify),
        Backlog("Trophy changes to apply", Trophy.objects.pending(), backfill),
        Backlog("Excused puzzles to apply", Puzzle.objects.pending(), recount_streaks),
        Backlog("Practice runs to set up", Run.objects.pending(), give_head_start),
        Backlog("Reviews", Review.objects.pending(), coach.review),
        Backlog("Seeds for the bots", Yardstick.objects.pending(), coach.measure),
    ]


@shared_task
def sweep() -> None:
    """Queue again whatever has waited so long that its message may be lost."""
    now = timezone.now()
    cache.set(HEARTBEAT, now, None)
    for name, rows, task in backlogs():
        lost = rows.filter(queued_at__lte=now - LOST_AFTER).order_by("queued_at")
        if keys := list(lost.values_list("pk", flat=True)[:_BATCH]):
            logger.warning("%s: queueing %d again", name, len(keys))
            rows.filter(pk__in=keys).update(queued_at=now)
        for key in keys:
            enqueue(task, key)


@shared_task
def prune() -> None:
    """Delete expired sessions, and guests who can no longer come back."""
    call_command("clearsessions")
    # `last_played_at` trails play by up to a day.
    cutoff = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE, days=1)
    idle = Player.objects.filter(user=None, last_played_at__lt=cutoff)
    while ids := list(idle.values_list("pk", flat=True)[:_BATCH]):
        idle.filter(pk__in=ids).delete()
        logger.info("Pruned %d idle guests", len(ids))
