"""Sliding and merging."""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

Cells = tuple[int, ...]

DIRECTION_NAMES = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}
DIRECTIONS = "".join(DIRECTION_NAMES)


class Slide(NamedTuple):
    """A board after packing and merging, before any new tile."""

    cells: Cells
    points: int
    pairs: int


def _route(size: int, direction: str) -> tuple[list[slice], Callable[[Cells], Cells]]:
    """The lines as read from one edge, and a function that puts the joined lines back in row order."""
    last = size * size - 1
    lines = {
        "L": [slice(n * size, (n + 1) * size) for n in range(size)],
        "R": [slice(last - n * size, -(n + 1) * size - 1, -1) for n in range(size)],
        "U": [slice(n, None, size) for n in range(size)],
        "D": [slice(last - n, None, -size) for n in range(size)],
    }[direction]
    squares = range(size * size)
    visited = [square for line in lines for square in squares[line]]
    return lines, itemgetter(*map(visited.index, squares))


_ROUTES = {(size * size, way): _route(size, way) for size in (4, 5) for way in DIRECTIONS}


@lru_cache(maxsize=1 << 14)
def _pack(line: Cells) -> tuple[Cells, int, int]:
    packed: list[int] = []
    points = pairs = unpaired = 0
    for tile in filter(None, line):
        if tile == unpaired:
            packed[-1] = 2 * tile
            points, pairs, unpaired = points + 2 * tile, pairs + 1, 0
        else:
            packed.append(tile)
            unpaired = tile
    return (*packed, *[0] * (len(line) - len(packed))), points, pairs


def slide(cells: Cells, direction: str) -> Slide:
    """Pack 16 or 25 cells (0 is empty) against the edge that "U", "D", "L" or "R" names."""
    try:
        lines, to_rows = _ROUTES[len(cells), direction]
    except KeyError:
        raise ValueError(
            f"A slide needs 16 or 25 cells and one of U, D, L, R; got {len(cells)} and {direction!r}."
        ) from None
    joined: Cells = ()
    points = pairs = 0
    for line in lines:
        packed, line_points, line_pairs = _pack(cells[line])
        joined += packed
        points += line_points
        pairs += line_pairs
    return Slide(to_rows(joined), points, pairs)


def is_locked(cells: Cells) -> bool:
    """Whether no direction changes the board."""
    return all(cells) and not slide(cells, "L").pairs and not slide(cells, "U").pairs
