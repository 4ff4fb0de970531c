"""Each habit gives a move a mark, and keeps the moves with the highest. Home is at the bottom left."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise, starmap
from operator import itemgetter
from typing import NamedTuple

from games.engine import Cells, Slide, is_locked, slide

LAST_LESSON = 5
HOME_SQUARE = 12
SMALLEST_IN_CHAIN = 16
SNAKE = (12, 13, 14, 15, 11, 10, 9, 8, 4, 5, 6, 7, 3, 2, 1, 0)
LINES = (*(slice(4 * n, 4 * n + 4) for n in range(4)), *(slice(n, 16, 4) for n in range(4)))
_lines = itemgetter(*LINES)
_TILE_TENTHS = {2: 9, 4: 1}

Moves = dict[str, Slide]


class Habit(NamedTuple):
    lesson: int
    mark: Callable[[str, Slide], int]


def open_moves(cells: Cells) -> Moves:
    """In order of preference, for when the habits leave a choice."""
    return {direction: after for direction in "DLRU" if (after := slide(cells, direction)).cells != cells}


def danger(cells: Cells) -> int:
    """The chance, in tenths, that the next tile ends the game."""
    if cells.count(0) != 1:
        return 0
    free = cells.index(0)
    return sum(tenths for tile, tenths in _TILE_TENTHS.items() if is_locked((*cells[:free], tile, *cells[free + 1 :])))


def is_home(cells: Cells) -> bool:
    return cells[HOME_SQUARE] == max(cells)


def chain(cells: Cells) -> list[int]:
    """The big tiles that snake from the corner, each no bigger than the last."""
    tiles: list[int] = []
    for square in SNAKE:
        if (tile := cells[square]) < SMALLEST_IN_CHAIN or (tiles and tile > tiles[-1]):
            break
        tiles.append(tile)
    return tiles


@lru_cache(maxsize=1 << 14)
def _points(*line: int) -> int:
    return slide(line + (0,) * 12, "L").points


def next_points(cells: Cells) -> int:
    """The most that a move can score. Opposite directions score alike, so that move need not disturb the corner."""
    points = list(starmap(_points, _lines(cells)))
    return max(sum(points[:4]), sum(points[4:]))


@lru_cache(maxsize=1 << 14)
def zigzag(*line: int) -> int:
    """By how many doublings a line fails to only rise or only fall. A free square is one doubling below a 2."""
    steps = [after - before for before, after in pairwise((tile or 1).bit_length() for tile in line)]
    return min(sum(step for step in steps if step > 0), -sum(step for step in steps if step < 0))


# In the order in which they are asked.
HABITS = {
    "danger": Habit(5, lambda direction, after: -danger(after.cells)),
    "corner": Habit(1, lambda direction, after: is_home(after.cells)),
    "directions": Habit(1, lambda direction, after: direction != "U"),
    "chain": Habit(4, lambda direction, after: sum(chain(after.cells))),
    "pairs": Habit(3, lambda direction, after: after.points + next_points(after.cells)),
    "zigzag": Habit(4, lambda direction, after: -sum(starmap(zigzag, _lines(after.cells)))),
    "room": Habit(2, lambda direction, after: after.cells.count(0)),
}


def known(lessons: int) -> list[str]:
    return [name for name, habit in HABITS.items() if habit.lesson <= lessons]


def keep(moves: Moves, habits: Iterable[str]) -> Moves:
    """Let each habit in turn keep the best of the moves that are left."""
    for name in habits:
        if len(moves) < 2:
            break
        marks = list(starmap(HABITS[name].mark, moves.items()))
        best = max(marks)
        moves = {direction: moves[direction] for direction, mark in zip(moves, marks, strict=True) if mark == best}
    return moves
