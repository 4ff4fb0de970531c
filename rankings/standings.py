"""Keeping a player's rows on the boards equal to their best listed entries."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from django.db.models import F

from accounts.models import Player
from rankings import tree
from rankings.models import Board, Entry, Standing
from rankings.periods import keys_for

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def place_prefix(score: int) -> str:
    return f"{tree.SLOTS - score:07d}"


def place(score: int, played_at: datetime, player_id: int) -> str:
    return f"{place_prefix(score)}{(played_at - _EPOCH) // timedelta(microseconds=1):017d}{player_id:012d}"


def sync(player: Player) -> None:
    """Call this, holding the player's lock, after any change to their entries or to whether they are listed."""
    wanted = _wanted(player)
    stored = {standing.board_id: standing for standing in Standing.objects.of(player)}
    # Boards are locked in one order everywhere, so that two players' changes cannot deadlock.
    for key in sorted(wanted.keys() | stored.keys()):
        old, new = stored.get(key), wanted.get(key)
        if not (old and new and old.entry_id == new.entry_id):
            _replace(key, old, new)


def _wanted(player: Player) -> dict[str, Standing]:
    wanted: dict[str, Standing] = {}
    for entry in Entry.objects.of(player).listed().order_by("-score", "played_at"):
        for key in set(keys_for(entry.mode, entry.puzzle, entry.played_at)) - wanted.keys():
            order = place(entry.score, entry.played_at, player.pk)
            wanted[key] = Standing(board_id=key, player=player, entry=entry, score=entry.score, place=order)
    return wanted


def _replace(key: str, old: Standing | None, new: Standing | None) -> None:
    Board.objects.get_or_create(key=key)
    Board.objects.filter(key=key).update(size=F("size") + (bool(new) - bool(old)))  # This takes the board's lock.
    by_score: Counter[int] = Counter()
    if old:
        old.delete()
        by_score[old.score] -= 1
    if new:
        new.save()
        by_score[new.score] += 1
    tree.change(key, by_score)
