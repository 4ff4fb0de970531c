"""Keeping a player's rows on the boards equal to their best listed entries. Callers hold the player's lock."""

from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from background import batched_work
from background.queueing import enqueue
from rankings import board_writes, tasks
from rankings.board_writes import place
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


def offer(player: Player, entry: Entry) -> None:
    """Put a newly listed entry on each board where it beats the player's row. No other entry is read."""
    if (row := board_writes.listed_scores(player).filter(pk=entry.pk).first()) is None:
        return
    ranked = board_writes.RankedScore(*row)
    keys = keys_for(ranked.mode, ranked.puzzle, ranked.played_at)
    ahead = Standing.objects.of(player).filter(board__in=keys).values_list("board", "place")
    beaten = set(keys) - {key for key, order in ahead if order <= place(ranked.score, ranked.played_at, player.pk)}
    board_writes.put(player, dict.fromkeys(beaten, ranked))
