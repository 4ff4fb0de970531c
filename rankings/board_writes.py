"""Adding, replacing and removing a player's rows on the boards. Callers hold the player's lock."""

from collections import Counter
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, QuerySet

from accounts.models import Player
from games import showing
from rankings import tree
from rankings.models import Board, Entry, Standing
from rankings.periods import entries_on, keys_for

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class RankedScore(NamedTuple):
    """The fields of an entry that a standing needs."""

    pk: UUID
    score: int
    played_at: datetime
    mode: str
    puzzle: int | None


def place_prefix(score: int) -> str:
    return f"{tree.SLOTS - score:07d}"


def place(score: int, played_at: datetime, player_id: int) -> str:
    return f"{place_prefix(score)}{(played_at - _EPOCH) // timedelta(microseconds=1):017d}{player_id:012d}"


def listed_scores(player: Player) -> QuerySet[Entry, tuple[UUID, int, datetime, str, int | None]]:
    """The best comes first."""
    return Entry.objects.of(player).listed().order_by("-score", "played_at", "pk").values_list(*RankedScore._fields)


def outdated(player: Player) -> dict[str, RankedScore | None]:
    """Each board whose row is not the player's best there, with the correct score. Reads all their entries."""
    wanted: dict[str, RankedScore] = {}
    for ranked in map(RankedScore._make, listed_scores(player)):
        for key in keys_for(ranked.mode, ranked.puzzle, ranked.played_at):
            wanted.setdefault(key, ranked)
    stored = dict(Standing.objects.of(player).values_list("board", "entry"))
    wrong = stored.items() ^ {(key, ranked.pk) for key, ranked in wanted.items()}
    return {key: wanted.get(key) for key, _ in wrong}


def best_on(player: Player, keys: Collection[str]) -> dict[str, RankedScore | None]:
    if not Player.objects.filter(showing.in_good_standing(), pk=player.pk, rankings_opt_in=True).exists():
        return dict.fromkeys(keys)
    scores = listed_scores(player)
    found = {key: scores.filter(entries_on(key)).first() for key in keys}
    return {key: RankedScore(*row) if row else None for key, row in found.items()}


def put(player: Player, scores: dict[str, RankedScore | None]) -> None:
    """Make each score the player's row on its board. None removes the row."""
    stored = {standing.board_id: standing for standing in Standing.objects.of(player).filter(board__in=scores)}
    # Boards are locked in one order everywhere, so that two players' changes cannot deadlock.
    for key, ranked in sorted(scores.items()):
        old = stored.get(key)
        if (old and old.entry_id) != (ranked and ranked.pk):
            _replace(key, player, old, ranked)


def _replace(key: str, player: Player, old: Standing | None, new: RankedScore | None) -> None:
    if not old:
        Board.objects.get_or_create(key=key)
    Board.objects.filter(key=key).update(size=F("size") + (bool(new) - bool(old)))  # This takes the board's lock.
    by_score: Counter[int] = Counter()
    if old:
        old.delete()
        by_score[old.score] -= 1
    if new:
        order = place(new.score, new.played_at, player.pk)
        Standing.objects.create(board_id=key, player=player, entry_id=new.pk, score=new.score, place=order)
        by_score[new.score] += 1
    tree.change(key, by_score)
