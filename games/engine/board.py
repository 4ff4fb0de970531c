"""Sliding and merging."""

from collections.abc import Callable
from functools import lru_cache
from itertools import starmap
from operator import itemgetter
from typing import NamedTuple

Cells = tuple[int, ...]

DIRECTION_NAMES = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}
DIRECTIONS = "".join(DIRECTION_NAMES)
SIZES = range(3, 9)


class Slide(NamedTuple):
    """A board after packing and merging, before any new tile."""

    cells: Cells
    points: int
    pairs: int


class _Route(NamedTuple):
    """How one direction takes a board apart, and reads the packed lines once they are joined end to end."""

    lines: Callable[[Cells], tuple[Cells, ...]]
    rows: Callable[[Cells], Cells]
    points: slice
    pairs: slice


def _route(size: int, direction: str) -> _Route:
    last, stride = size * size - 1, size + 2
    lines = {
        "L": [slice(n * size, (n + 1) * size) for n in range(size)],
        "R": [slice(last - n * size, -(n + 1) * size - 1, -1) for n in range(size)],
        "U": [slice(n, None, size) for n in range(size)],
        "D": [slice(last - n, None, -size) for n in range(size)],
    }[direction]
    squares = range(size * size)
    joined = [square for line in lines for square in (*squares[line], None, None)]
    rows = itemgetter(*map(joined.index, squares))
    return _Route(itemgetter(*lines), rows, slice(size, None, stride), slice(size + 1, None, stride))


_ROUTES = {size * size: {way: _route(size, way) for way in DIRECTIONS} for size in SIZES}


@lru_cache(maxsize=1 << 14)
def _pack(*line: int) -> tuple[int, ...]:
    """The line packed toward its start, followed by its points and its count of merged pairs."""
    packed: list[int] = []
    points = pairs = unpaired = 0
    for tile in filter(None, line):
        if tile == unpaired:
            packed[-1] = 2 * tile
            points, pairs, unpaired = points + 2 * tile, pairs + 1, 0
        else:
            packed.append(tile)
            unpaired = tile
    return (*packed, *[0] * (len(line) - len(packed)), points, pairs)


def slide(cells: Cells, direction: str) -> Slide:
    """Pack a board's cells (0 is empty) against the edge that "U", "D", "L" or "R" names."""
    try:
        lines, rows, points, pairs = _ROUTES[len(cells)][direction]
    except KeyError:
        raise ValueError(
            f"A slide needs a board from 3×3 to 8×8 and one of U, D, L, R; got {len(cells)} cells and {direction!r}."
        ) from None
    joined = sum(starmap(_pack, lines(cells)), ())
    # `tuple.__new__` skips the named tuple's own constructor, which is slow for a call made on every move.
    return tuple.__new__(Slide, (rows(joined), sum(joined[points]), sum(joined[pairs])))


def is_locked(cells: Cells) -> bool:
    """Whether no direction changes the board."""
    return all(cells) and not slide(cells, "L").pairs and not slide(cells, "U").pairs
