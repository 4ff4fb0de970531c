"""Rebuilding the standings of a player with a large history, in short transactions.

The request itself updates only the leaderboards in play, and hides the player's rows on the rest. Until the task
reaches an old leaderboard, the ranks there still count the hidden row.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from celery import shared_task
from django.db import transaction
from django.db.models import Case, F, Value, When
from django.utils import timezone

from accounts.models import Player
from background import batched_work
from background.queueing import enqueue
from games.models import Run, Unranked
from games.models.runs import RunQuerySet
from rankings import board_writes
from rankings.models import Entry, Relisting

_MAY_RANK = ["", Unranked.GUEST]
_BOARDS_A_STEP = 8
_ROWS_A_STEP = 100


@shared_task(name="rankings.tasks.relist")
def relist(player_id: int) -> None:
    if not batched_work.run_for_a_while(relisting(player_id)):
        Relisting.objects.filter(pk=player_id).update(queued_at=timezone.now())
        enqueue(relist, player_id, player=player_id)


def relisting(player_id: int) -> batched_work.Steps:
    """Finds the outdated boards without a lock. Each step then checks its own boards again under the lock."""
    due = Relisting.objects.filter(pk=player_id)
    while requested := due.select_related("player").first():
        player = requested.player
        for keys in batched_work.batches(sorted(board_writes.outdated(player)), _BOARDS_A_STEP):
            with _locked(player):
                board_writes.put(player, board_writes.best_on(player, keys))
            yield
        if player.erase_up_to:
            yield from _erasing(player, player.erase_up_to)
        with _locked(player):
            if due.filter(times_asked=requested.times_asked).delete()[0]:
                Player.with_deleted.filter(pk=player_id).update(erase_up_to=None)


def _erasing(player: Player, moment: datetime) -> batched_work.Steps:
    entries = player.entries.filter(played_at__lte=moment)
    for keys in batched_work.batches(list(entries.values_list("pk", flat=True)), _ROWS_A_STEP):
        with _locked(player):
            Entry.objects.filter(pk__in=keys).delete()
        yield
    runs = player.runs.filter(withdrawn=False, ended_at__lte=moment)
    for keys in batched_work.batches(list(runs.values_list("pk", flat=True)), _ROWS_A_STEP):
        with _locked(player):
            withdraw(Run.objects.filter(pk__in=keys))
        yield


def withdraw(runs: RunQuerySet) -> None:
    """Permanently hide runs from other players, and unrank them."""
    unranked = Case(When(unranked__in=_MAY_RANK, then=Value(Unranked.DELETED)), default=F("unranked"))
    runs.update(withdrawn=True, unranked=unranked)


@contextmanager
def _locked(player: Player) -> Iterator[None]:
    with transaction.atomic():
        list(Player.with_deleted.filter(pk=player.pk).select_for_update(no_key=True).values("pk"))
        yield
