"""Keeping a player's rows on the boards equal to their best listed entries. Callers hold the player's lock."""

from collections.abc import Collection

from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from background import batched_work
from background.queueing import enqueue
from rankings import board_writes, tasks
from rankings.board_writes import Change, RankedScore, place
from rankings.models import Entry, Relisting, Standing
from rankings.periods import keys_for, present_keys

FEW_ENTRIES = 30


def sync(player: Player) -> None:
    """Call this after any change to the player's entries or to whether they are listed.

    For a large history, only the current boards are updated here. A task updates the rest.
    """
    if has_large_history(player):
        _queue_relisting(player)
        board_writes.put(player, board_writes.best_on(player, present_keys(timezone.now())))
    else:
        sync_all(player)


def has_large_history(player: Player) -> bool:
    return batched_work.has_more_than(FEW_ENTRIES, Entry.objects.of(player))


def sync_all(player: Player) -> None:
    board_writes.put(player, board_writes.outdated(player))


def erase_in_steps(player: Player) -> None:
    """Unlist every entry so far, and have a task delete them."""
    Player.objects.filter(pk=player.pk).update(erase_up_to=(now := timezone.now()))
    _queue_relisting(player)
    board_writes.put(player, dict.fromkeys(present_keys(now)))


def _queue_relisting(player: Player) -> None:
    # A task that is already queued or running sees the count change, and makes another pass before it ends.
    if not Relisting.objects.filter(player=player).update(times_asked=F("times_asked") + 1):
        Relisting.objects.create(player=player)
        enqueue(tasks.relist, player.pk, player=player.pk)


def offer(entries: Collection[Entry]) -> None:
    """Put newly verified entries, each of another player, on the boards where they beat their player's row."""
    listed = Entry.objects.listed().filter(pk__in=[entry.pk for entry in entries])
    scores = {player: RankedScore(*row) for player, *row in listed.values_list("player", *RankedScore._fields)}
    offers = [
        (key, player, new) for player, new in scores.items() for key in keys_for(new.mode, new.puzzle, new.played_at)
    ]
    rows = Standing.objects.filter(player__in=scores, board__in={key for key, *_ in offers})
    stored = {(row.board_id, row.player_id): row for row in rows}
    changes = [Change(key, player, stored.get((key, player)), new) for key, player, new in offers]
    board_writes.apply([change for change in changes if _is_better(change)])


def _is_better(change: Change) -> bool:
    assert change.new
    return not change.old or place(change.new.score, change.new.played_at, change.player_id) < change.old.place
