"""What Help's tips look at on a board. Each function takes tile values, as the engine does."""

from collections.abc import Callable
from itertools import product

from games.engine import DIRECTIONS, Cells, slide

_CORNERS = (0, 3, 12, 15)
# Each edge's squares, by the direction that slides away from it.
_EDGES = {"D": (0, 1, 2, 3), "U": (12, 13, 14, 15), "R": (0, 4, 8, 12), "L": (3, 7, 11, 15)}
_NEIGHBOURS = [
    [other for other in range(16) if abs(other // 4 - square // 4) + abs(other % 4 - square % 4) == 1]
    for square in range(16)
]


def homes(cells: Cells) -> list[int]:
    """The corners that hold the top tile."""
    return [corner for corner in _CORNERS if cells[corner] == max(cells)]


def keeps_home(before: Cells, after: Cells) -> bool:
    return any(after[corner] >= before[corner] for corner in homes(before))


def lifted_tile(cells: Cells, direction: str) -> int:
    """The largest tile that a slide takes off the home edge: the heaviest edge, if it has the home corner."""
    away = max(_EDGES, key=lambda way: sum(cells[square] for square in _EDGES[way]))
    edge = _EDGES[away]
    if direction != away or not set(homes(cells)) & set(edge):
        return 0
    after = slide(cells, direction).cells
    return max((cells[square] for square in edge if not after[square]), default=0)


def eviction_chance(after: Cells) -> float:
    """The chance that the new tile leaves moves, but only ones that pull the top tile out of its corner."""
    return _chance(after, lambda board, replies: bool(replies) and not any(keeps_home(board, to) for to in replies))


def no_choice_chance(after: Cells) -> float:
    """The chance that the new tile leaves one move at most."""
    return _chance(after, lambda board, replies: len(replies) < 2)


def _chance(after: Cells, holds: Callable[[Cells, list[Cells]], bool]) -> float:
    """The chance that something holds of the board with its new tile, and the slides that are then open."""
    free = [square for square in range(16) if not after[square]]
    tenths = 0
    for square, (tile, odds) in product(free, ((2, 9), (4, 1))):
        board = (*after[:square], tile, *after[square + 1 :])
        slid = [slide(board, way).cells for way in DIRECTIONS]
        tenths += odds * holds(board, [cells for cells in slid if cells != board])
    return tenths / (10 * len(free))


def chain(cells: Cells) -> list[int]:
    """The heaviest path of neighbours that falls, or stays level, from a top tile."""
    tops = [square for square in range(16) if cells[square] == max(cells)]
    return max((_chain_from(cells, (square,)) for square in tops), key=sum)


def _chain_from(cells: Cells, path: tuple[int, ...]) -> list[int]:
    tile = cells[path[-1]]
    onward = [square for square in _NEIGHBOURS[path[-1]] if 8 <= cells[square] <= tile and square not in path]
    return [tile, *max((_chain_from(cells, (*path, square)) for square in onward), key=sum, default=[])]


def lined_up(cells: Cells) -> set[int]:
    """The tiles that have an equal in their row or column, with nothing between them."""
    lines = [cells[start : start + 4] for start in (0, 4, 8, 12)] + [cells[start::4] for start in range(4)]
    packed = [[tile for tile in line if tile] for line in lines]
    return {line[n] for line in packed for n in range(1, len(line)) if line[n] == line[n - 1]}


def most_pairs(cells: Cells) -> int:
    return max(slide(cells, way).pairs for way in DIRECTIONS)


def walled_in(cells: Cells) -> list[int]:
    """The tiles whose every neighbour is at least four times as large."""
    taken = [square for square in range(16) if cells[square]]
    return [cells[square] for square in taken if all(cells[n] >= 4 * cells[square] for n in _NEIGHBOURS[square])]
