"""Background work on runs: verifying a score, recounting streaks, and copying moves into a practice run."""

import logging
from uuid import UUID

from celery import shared_task
from django.db import transaction
from django.db.models import prefetch_related_objects

from accounts.models import Player
from background.queueing import enqueue
from dailies import recording
from dailies.models import Puzzle, Streak
from games import branches, player_backfill
from hosting import tasks as fair_play
from rankings import entries, verification
from rankings.models import Entry
from trophies import awarding

_BATCH = 20
_LONGEST_TAKEN_ALONG = 2000  # Moves. So a batch takes less than half a second.
logger = logging.getLogger(__name__)


@shared_task(name="play.tasks.verify")
def verify(run_id: UUID) -> None:
    """Verify this score, and with it those queued since. Their own messages then find nothing to do."""
    if not (batch := _batch_from(run_id)):
        return
    try:
        _verify_together(batch)
    except Exception:
        if len(batch) == 1:
            raise
        _verify_together(batch[:1])  # The error may be another entry's, whose own message will then report it.


def _batch_from(run_id: UUID) -> list[Entry]:
    """The entry, if it is still pending, and a few short runs' that were queued later. No player has two among them."""
    pending = Entry.objects.pending()
    if (own := pending.filter(pk=run_id).first()) is None:
        return []
    later = pending.filter(queued_at__gt=own.queued_at, run__move_count__lte=_LONGEST_TAKEN_ALONG).order_by("queued_at")
    of_player = {own.player_id: own}
    for entry in later[: _BATCH - 1]:
        of_player.setdefault(entry.player_id, entry)
    prefetch_related_objects(batch := list(of_player.values()), "run")
    return batch


def _verify_together(batch: list[Entry]) -> None:
    faults = {entry: verification.fault_in(entry) for entry in batch}  # The long part, with no lock held.
    with transaction.atomic():
        players = Player.objects.filter(pk__in=[entry.player_id for entry in faults]).order_by("pk")
        locked = set(players.select_for_update(no_key=True).values_list("pk", flat=True))
        settled = entries.settle({entry: fault for entry, fault in faults.items() if entry.player_id in locked})
        verified = [entry.run for entry in settled if not faults[entry]]
        awarding.after_verification(verified)
        fair_play.request_checks(verified)
    for entry in settled:
        logger.info("Run %s: %s", entry.pk, f"rejected ({faults[entry]})" if faults[entry] else "verified")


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
