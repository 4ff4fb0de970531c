"""The order of a round's players, and the table over all rounds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from games import showing
from rooms.models import Room, Round, State, Try

T = TypeVar("T")
_NEVER = datetime.max.replace(tzinfo=UTC)
_EMPTY_BOARD = [0] * 16


class Board(NamedTuple):
    """A try, as far as its moves counted."""

    try_id: int
    number: int
    score: int
    cells: list[int]
    move_count: int
    made_tile_at: datetime | None


class Entrant(NamedTuple):
    seat_id: int
    player_id: int
    nickname: str
    status: str


@dataclass(frozen=True)
class Standing:
    """Players who tie share a rank, and are listed in the order in which they joined."""

    rank: int
    seat_id: int
    player_id: int
    nickname: str
    has_left: bool
    best: Board  # The try that counts.
    latest: Board  # The try that is being played.

    @property
    def score(self) -> int:
        return self.best.score

    @property
    def cells(self) -> list[int]:
        return self.best.cells


@dataclass(frozen=True)
class Total:
    """A line of the table over all rounds, which is ordered by wins and then by points."""

    rank: int
    seat_id: int
    nickname: str
    wins: int
    points: int
    rounds: list[Standing | None]  # One for each round that has ended; None for one that the player missed.


@dataclass(frozen=True)
class Snapshot:
    """A room at one moment. It is the same for everyone who looks."""

    room: Room
    round: Round | None
    now: datetime
    standings: list[Standing]  # Those who play the latest round, and then those who wait for the next.
    earlier: list[Entrant]  # Those who left before the latest round. Only the table has them.

    @property
    def state(self) -> State:
        return self.round.state_at(self.now) if self.round else State.WAITING

    @property
    def is_final(self) -> bool:
        """Whether the round has ended and its last moves are in."""
        return self.round is not None and self.round.is_final_at(self.now)

    def standing_of(self, player_id: int | None) -> Standing | None:
        return next((standing for standing in self.standings if standing.player_id == player_id), None)


_NO_TRY = Board(0, 0, 0, _EMPTY_BOARD, 0, None)


def snapshot(room: Room) -> Snapshot:
    now = timezone.now()  # Read first, so that final standings hold every move that came before it.
    latest = room.latest_round()
    boards = _boards(Try.objects.filter(round=latest))[latest.pk] if latest else {}
    everyone = _entrants(room)
    entrants = [entrant for entrant in everyone if entrant.status == "present" or entrant.seat_id in boards]
    earlier = [entrant for entrant in everyone if entrant.status != "present" and entrant.seat_id not in boards]
    return Snapshot(room, latest, now, _standings(entrants, boards), earlier)


def table(room: Room) -> list[Total]:
    """Over the rounds that have ended. A round in which nobody scored has no winner."""
    ended = list(room.rounds.filter(ends_at__lte=timezone.now()).order_by("number").values_list("pk", flat=True))
    entrants, boards = _entrants(room), _boards(Try.objects.filter(round__in=ended))
    results = [
        {standing.seat_id: standing for standing in _standings(entrants, boards[pk]) if standing.best.number}
        for pk in ended
    ]
    wins, points = Counter[int](), Counter[int]()
    for standing in (standing for result in results for standing in result.values()):
        wins[standing.seat_id] += standing.rank == 1 and standing.score > 0
        points[standing.seat_id] += standing.score
    played = [entrant for entrant in entrants if entrant.seat_id in points]
    return [
        Total(rank, seat, nickname, wins[seat], points[seat], [result.get(seat) for result in results])
        for rank, (seat, _, nickname, _) in _ranked(played, lambda one: (-wins[one.seat_id], -points[one.seat_id]))
    ]


def _order(board: Board) -> tuple[datetime, int, bool]:
    """First to make a race's tile, then most points. Those who did not play come last."""
    return board.made_tile_at or _NEVER, -board.score, board is _NO_TRY


def _standings(entrants: Sequence[Entrant], boards: dict[int, list[Board]]) -> list[Standing]:
    tried = {entrant.seat_id: boards.get(entrant.seat_id, [_NO_TRY]) for entrant in entrants}
    best = {seat: min(own, key=_order) for seat, own in tried.items()}
    return [
        Standing(rank, seat, player, nickname, status != "present", best[seat], tried[seat][-1])
        for rank, (seat, player, nickname, status) in _ranked(entrants, lambda one: _order(best[one.seat_id]))
    ]


def _ranked(items: Iterable[T], key: Callable[[T], Any]) -> Iterator[tuple[int, T]]:
    ranks: dict[Any, int] = {}
    for place, item in enumerate(sorted(items, key=key), 1):
        yield ranks.setdefault(key(item), place), item


def _entrants(room: Room) -> list[Entrant]:
    seats = room.seats.listed().longest_standing_first()
    return [Entrant(*row) for row in seats.values_list("pk", "player", "nickname", "status")]


def _boards(tries: QuerySet[Try]) -> dict[int, dict[int, list[Board]]]:
    """By round and by seat, in the order in which they were played."""
    boards: dict[int, dict[int, list[Board]]] = defaultdict(dict)
    shown = tries.filter(showing.shown("run"))
    for row in shown.order_by("number").values_list("round", "seat", "pk", *Board._fields[1:]):
        boards[row[0]].setdefault(row[1], []).append(Board(*row[2:]))
    return boards
