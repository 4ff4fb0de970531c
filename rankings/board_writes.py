"""Adding, replacing and removing a player's rows on the boards. Callers hold the player's lock."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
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


class Change(NamedTuple):
    """A player's row on a board is added, replaced or removed."""

    board: str
    player_id: int
    old: Standing | None
    new: RankedScore | None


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
    changes = [Change(key, player.pk, stored.get(key), ranked) for key, ranked in scores.items()]
    apply([change for change in changes if (change.old and change.old.entry_id) != (change.new and change.new.pk)])


def apply(changes: Sequence[Change]) -> None:
    """Each board is locked and counted once, however many of its rows change."""
    # Boards are made and locked in one order everywhere, so that two transactions cannot deadlock.
    boards = [Board(key=key) for key in sorted({change.board for change in changes if not change.old})]
    Board.objects.bulk_create(boards, ignore_conflicts=True)
    for key, by_score in sorted(_differences(changes).items()):
        Board.objects.filter(key=key).update(size=F("size") + by_score.total())  # This takes the board's lock.
        tree.change(key, by_score)
    if replaced := [change.old.pk for change in changes if change.old]:
        Standing.objects.filter(pk__in=replaced).delete()
    Standing.objects.bulk_create(_standing(key, player_id, new) for key, player_id, _, new in changes if new)


def _differences(changes: Sequence[Change]) -> dict[str, Counter[int]]:
    """For each board, how many rows each score gains or loses."""
    boards: dict[str, Counter[int]] = defaultdict(Counter)
    for key, _, old, new in changes:
        if old:
            boards[key][old.score] -= 1
        if new:
            boards[key][new.score] += 1
    return boards


def _standing(key: str, player_id: int, ranked: RankedScore) -> Standing:
    order = place(ranked.score, ranked.played_at, player_id)
    return Standing(board_id=key, player_id=player_id, entry_id=ranked.pk, score=ranked.score, place=order)
