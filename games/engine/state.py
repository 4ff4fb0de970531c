"""A run at one moment, and the step from one moment to the next."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.engine.board import Cells, is_locked, slide
from games.engine.tiles import place


class State(NamedTuple):
    cells: Cells
    score: int = 0
    move_count: int = 0
    merges: int = 0
    best_move: int = 0
    most_pairs: int = 0

    @classmethod
    def from_list(cls, fields: Sequence[Any]) -> "State":
        """A state that has been through JSON."""
        return cls(tuple(fields[0]), *fields[1:])

    @property
    def top_tile(self) -> int:
        return max(self.cells)

    @property
    def locked(self) -> bool:
        return is_locked(self.cells)


def opening(seed: int, size: int, start: Sequence[int] = ()) -> State:
    """The state before the first move: the set position `start`, or else the seed's first two tiles."""
    return State(tuple(start) or place(place((0,) * size * size, seed, 0), seed, 1))


def move(state: State, seed: int, direction: str) -> State | None:
    """The state after a move and its new tile, or None if the direction changes nothing."""
    before, score, move_count, merges, best_move, most_pairs = state
    cells, points, pairs = slide(before, direction)
    if cells == before:
        return None
    after = (
        place(cells, seed, move_count + 2),
        score + points,
        move_count + 1,
        merges + pairs,
        points if points > best_move else best_move,
        pairs if pairs > most_pairs else most_pairs,
    )
    return tuple.__new__(State, after)  # As in `slide`, for speed.


def move_with_tile(state: State, direction: str, square: int, value: int) -> State | None:
    """As `move`, with a given new tile. None also if the move leaves that tile's square taken."""
    before, score, move_count, merges, best_move, most_pairs = state
    cells, points, pairs = slide(before, direction)
    if cells == before or cells[square]:
        return None
    placed = (*cells[:square], value, *cells[square + 1 :])
    return State(placed, score + points, move_count + 1, merges + pairs, max(points, best_move), max(pairs, most_pairs))
