"""Queueing lost work again, and pruning."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from celery import Task, shared_task
from celery.signals import task_failure
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from accounts.models import Mail, Player
from accounts.tasks import send_mail
from background import batched_work
from background.queueing import enqueue, send
from clubs.models import Attempt
from clubs.tasks import work_out_gains
from coach.models import Hint, StudiedPosition
from coach.tasks import file_review, find_hint, review, study_position
from dailies.models import Puzzle
from games.models import BotScores, Review, Run, TrustedTime
from games.tasks import measure
from hosting import tasks as fair_play
from hosting.models import Check
from play import club_checks
from play.tasks import copy_moves, recount_streaks, verify
from profiles import deleting
from rankings.models import Entry, Relisting
from rankings.tasks import relist
from server import pruning, retries
from server.retries import Backlog
from trophies.models import Trophy
from trophies.tasks import backfill


def backlogs() -> list[Backlog]:
    """All pending work, as the database knows it. A line here brings retries and the staff's status page."""
    return [
        Backlog("Scores to verify", Entry.objects.pending(), verify),
        Backlog("Trophy changes to apply", Trophy.objects.pending(), backfill),
        Backlog("Excused puzzles to apply", Puzzle.objects.pending(), recount_streaks),
        Backlog("Practice runs to set up", Run.objects.pending(), copy_moves),
        Backlog("Players to relist", Relisting.objects.all(), relist),
        Backlog("Deleted players to remove", Player.with_deleted.deleted(), deleting.remove),
        Backlog("Long challenge runs to chart", Attempt.objects.pending(), work_out_gains),
        Backlog("Reviews", Review.objects.pending(), review),
        Backlog("Seeds for the bots", BotScores.objects.pending(), measure),
        Backlog("Reviews to make drills of", Review.objects.unfiled(), file_review),
        Backlog("Hints", Hint.objects.pending(), find_hint),
        Backlog("Positions to study", StudiedPosition.objects.pending(), study_position),
        Backlog("Fair-play checks", Check.objects.pending(), fair_play.check, most_a_sweep=100),
        *([Backlog("Mail to send", Mail.objects.all(), send_mail)] if settings.SENDS_MAIL else []),
    ]


def heartbeat_key(queue: str) -> str:
    return f"heartbeat:{queue}"


@shared_task(name="play.tasks.sweep")
def sweep() -> None:
    """Send each queue its own sweep, and ask for the checks that new club members need."""
    for queue in {backlog.queue for backlog in backlogs()}:
        send(sweep_queue, queue, time.time(), queue=queue)
    club_checks.check_earlier_runs()


@shared_task(name="play.tasks.sweep_queue", expires=3600)
def sweep_queue(queue: str, sent_at: float) -> None:
    """Requeue lost tasks. This one waited behind every older message, so older work that is pending was lost or failed.

    A worker that is down or behind therefore gets no second copies.
    """
    cache.set(heartbeat_key(queue), timezone.now(), None)
    for backlog in backlogs():
        if backlog.queue == queue:
            for key in retries.take_lost(backlog, datetime.fromtimestamp(sent_at, UTC)):
                enqueue(backlog.task, key)


@task_failure.connect
def note_error(sender: "Task[Any, Any]", args: Sequence[object], exception: BaseException, **_: Any) -> None:
    for backlog in backlogs():
        if backlog.task.name == sender.name:
            retries.note_error(backlog, args[0], exception)


@shared_task(name="play.tasks.prune")
def prune() -> None:
    if not batched_work.run_for_a_while(pruning.delete_old(TrustedTime.read())):
        enqueue(prune)
