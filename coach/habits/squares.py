"""Which squares to light, on the board before a move, to show what a habit is about. Home is at the bottom left."""

from collections.abc import Callable

from coach.habits.rules import HOME_SQUARE, LINES, SNAKE, chain, danger, open_moves, zigzag
from games.engine import Cells, slide

_ROWS, _COLUMNS = ([range(16)[line] for line in half] for half in (LINES[:4], LINES[4:]))
_FROM_EDGE = {"L": _ROWS, "R": [row[::-1] for row in _ROWS], "U": _COLUMNS, "D": [line[::-1] for line in _COLUMNS]}


def _sources(cells: Cells, direction: str) -> dict[int, list[int]]:
    """For each tile after the slide, the squares that it came from: two for a merge."""
    after, sources = slide(cells, direction).cells, {}
    for line in _FROM_EDGE[direction]:
        waiting = [square for square in line if cells[square]]
        for square in (square for square in line if after[square]):
            count = after[square] // cells[waiting[0]]
            sources[square], waiting = waiting[:count], waiting[count:]
    return sources


def _merging(cells: Cells, direction: str) -> list[int]:
    return [square for pair in _sources(cells, direction).values() if len(pair) == 2 for square in pair]


def _last_free(cells: Cells, direction: str) -> list[int]:
    """Where the tile that could end the game would land."""
    after = slide(cells, direction).cells
    return [after.index(0)] if danger(after) else []


def _corner(cells: Cells, direction: str) -> list[int]:
    top = max(cells)
    return [HOME_SQUARE] if cells[HOME_SQUARE] == top else [HOME_SQUARE, *(n for n in range(16) if cells[n] == top)]


def _home_row(cells: Cells, direction: str) -> list[int]:
    return [square for square in SNAKE[:4] if cells[square]]


def _chain(cells: Cells, direction: str) -> list[int]:
    sources = _sources(cells, direction)
    return [source for square in SNAKE[: len(chain(slide(cells, direction).cells))] for source in sources[square]]


def _pairs(cells: Cells, direction: str) -> list[int]:
    after, sources = slide(cells, direction).cells, _sources(cells, direction)
    following = max("DL", key=lambda way: slide(after, way).points)
    return _merging(cells, direction) + [source for square in _merging(after, following) for source in sources[square]]


def _present_chain(cells: Cells, direction: str) -> list[int]:
    return list(SNAKE[: len(chain(cells))])


def worst_line(cells: Cells) -> list[int]:
    zigzags = [zigzag(*cells[line]) for line in LINES]
    return list(range(16)[LINES[zigzags.index(max(zigzags))]]) if any(zigzags) else []


def _risky_squares(cells: Cells, direction: str) -> list[int]:
    return [square for other in open_moves(cells) if other != direction for square in _last_free(cells, other)]


_KEPT: dict[str, Callable[[Cells, str], list[int]]] = {
    "danger": _risky_squares,
    "corner": _corner,
    "directions": _home_row,
    "chain": _chain,
    "pairs": _pairs,
    "zigzag": lambda cells, direction: worst_line(cells),
    "room": _merging,
}
_BROKEN = {
    "danger": _last_free,
    "corner": _corner,
    "directions": _home_row,
    "chain": _present_chain,
}


def why_good(habit: str, cells: Cells, direction: str) -> list[int]:
    return _KEPT[habit](cells, direction)


def why_bad(habit: str, cells: Cells, direction: str) -> list[int]:
    """Only for a habit that a costly slip can break."""
    return _BROKEN[habit](cells, direction)
