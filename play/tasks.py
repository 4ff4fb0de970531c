"""Background work on runs: verifying a score, recounting streaks, and copying moves into a practice run."""

import logging
from uuid import UUID

from celery import shared_task
from django.db import transaction

from accounts.models import Player
from background.queueing import enqueue
from dailies import recording
from dailies.models import Puzzle, Streak
from games import branches, player_backfill
from hosting import tasks as fair_play
from rankings import entries, verification
from rankings.models import Entry
from trophies import awarding

logger = logging.getLogger(__name__)


@shared_task(name="play.tasks.verify")
def verify(run_id: UUID) -> None:
    if (entry := Entry.objects.pending().select_related("run").filter(pk=run_id).first()) is None:
        return
    fault = verification.fault_in(entry)  # The long part, with no lock held.
    with transaction.atomic():
        player = Player.objects.select_for_update(no_key=True).filter(pk=entry.player_id).first()
        if player and entries.settle(player, entry, fault):
            awarding.settle([player.pk], entry.run)
            if not fault:
                fair_play.request_check(entry.run)
            logger.info("Run %s: %s", run_id, f"rejected ({fault})" if fault else "verified")


@shared_task(name="play.tasks.recount_streaks")
def recount_streaks(number: int) -> None:
    """Update stored streaks, and the trophies that depend on them, after a puzzle's `excused` has changed."""

    def recount(players: list[Player]) -> None:
        ids = set(Streak.objects.filter(player__in=players).values_list("player", flat=True))
        for player in players:
            if player.pk in ids:
                recording.recount(player)
        awarding.settle(ids)

    player_backfill.advance(Puzzle.objects.filter(number=number), recount_streaks, recount)


@shared_task(name="play.tasks.give_head_start")
def copy_moves(run_id: UUID) -> None:
    """Play the moves that a practice run copies from a long one, a piece at a time."""
    if run := branches.copy_next_piece(run_id):
        enqueue(copy_moves, run_id, player=run.player_id)
