"""The rollover. Each step is one statement whose condition the database checks again under the row's lock,
so it cannot overwrite a run that finishes at that moment, and it is safe to run twice or late."""

import logging
from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from background.queueing import enqueue
from dailies import clock, recording, shapes
from dailies.models import Grace, Puzzle, Streak
from games.bot_scores import bot_scores_for
from games.engine import State
from games.models import Run, Status, TrustedTime

logger = logging.getLogger(__name__)


@shared_task(name="dailies.tasks.rollover")
def rollover() -> None:
    trusted, now = TrustedTime.read(), timezone.now()
    lapsed = Streak.objects.filter(current__gt=0, lapses_at__lte=now).update(current=0)
    _restore_early_lapses(now)
    expired = Run.objects.expired(trusted).update(status=Status.DISCARDED, ended_at=now)
    Grace.objects.filter(until__lte=trusted).delete()
    _publish(now)
    if lapsed or expired:
        logger.info("Rollover: %d streaks lapsed, %d runs expired", lapsed, expired)


@shared_task(name="dailies.tasks.work_out_shape")
def work_out_shape(run_id: UUID, start: list[Any] | None = None, scores: Sequence[int] = ()) -> None:
    """For sharing a run that is too long to replay in a web process. Each piece hands its progress to the next."""
    if (run := Run.objects.filter(pk=run_id).first()) is None or shapes.cached(run) is not None:
        return
    reached, passed = shapes.replay_piece(run, State.from_list(start) if start else None)
    if reached.move_count == run.move_count:
        shapes.store(run, [*scores, *passed])
    else:
        shapes.extend_request(run)
        enqueue(work_out_shape, run_id, reached, [*scores, *passed], player=run.player_id)


def _restore_early_lapses(now: datetime) -> None:
    """Count again the streaks that were ended while the clock was fast."""
    for player_id in list(Streak.objects.filter(current=0, lapses_at__gt=now).values_list("player", flat=True)):
        with transaction.atomic():
            if player := Player.objects.select_for_update(no_key=True).filter(pk=player_id).first():
                recording.recount(player)


def _publish(now: datetime) -> None:
    """Store every puzzle up to the next one to open anywhere, and queue the bots for those in play."""
    seeds = Puzzle.objects.publish(range(1, clock.puzzle_at(now, clock.FIRST_ZONE) + 2))
    oldest_in_play = clock.puzzle_at(now, clock.LAST_ZONE)
    for number in sorted(seeds):
        if number >= oldest_in_play:
            bot_scores_for(seeds[number])
