"""The tiles that a fault's reason speaks of, as squares of the board before the move."""

from typing import NamedTuple

from coach.reports.records import Fault
from games.engine import Cells

_COLUMNS = [range(column, 16, 4) for column in range(4)]
_ROWS = [range(start, start + 4) for start in range(0, 16, 4)]
# Each line's squares, from the edge that the direction slides to.
_LINES = {"U": _COLUMNS, "L": _ROWS, "D": [line[::-1] for line in _COLUMNS], "R": [line[::-1] for line in _ROWS]}
_NEIGHBOURS = [(line[n], line[n + 1]) for line in _ROWS + _COLUMNS for n in range(3)]


class Lit(NamedTuple):
    good: list[int]  # Tiles that the better move makes use of.
    bad: list[int]  # Tiles that the move played harms.


class _Slid:
    """A board after a slide, which knows the squares that each of its tiles came from."""

    def __init__(self, cells: Cells, direction: str) -> None:
        self.sources: dict[int, list[int]] = {}
        for line in _LINES[direction]:
            self.sources.update(zip(line, _merging_groups(cells, line), strict=False))
        self.tiles = {to: sum(cells[square] for square in squares) for to, squares in self.sources.items()}

    def making(self, *tiles: int) -> list[int]:
        return [square for to, squares in self.sources.items() if self.tiles[to] in tiles for square in squares]

    @property
    def merging(self) -> list[int]:
        return [square for squares in self.sources.values() if len(squares) == 2 for square in squares]

    @property
    def moving(self) -> list[int]:
        return [square for to, squares in self.sources.items() for square in squares if square != to]

    @property
    def pairing(self) -> list[int]:
        pairs = [pair for pair in _NEIGHBOURS if self.tiles.get(pair[0], 0) == self.tiles.get(pair[1])]
        return [square for pair in pairs for to in pair for square in self.sources[to]]


def _merging_groups(cells: Cells, line: range) -> list[list[int]]:
    groups: list[list[int]] = []
    for square in (square for square in line if cells[square]):
        if groups and len(groups[-1]) == 1 and cells[groups[-1][0]] == cells[square]:
            groups[-1].append(square)
        else:
            groups.append([square])
    return groups


def lit_squares(fault: Fault) -> Lit:
    """A reason that names no tile lights those that the better move merges, or else lines up, or else slides."""
    cells, why = tuple(fault["cells"]), fault["why"]
    code, said = (why["code"], why["params"]) if why else ("", {})
    if code in ("corner", "edge"):
        return Lit([], [square for square, tile in enumerate(cells) if tile == said["tile"]])
    if code in ("evicted", "walled_in"):
        return Lit([], _Slid(cells, fault["played"]).making(said["tile"]))
    return Lit(sorted(set(_helped(_Slid(cells, fault["better"]), code, said))), [])


def _helped(better: _Slid, code: str, said: dict[str, int]) -> list[int]:
    if code in ("merge_ahead", "merge_later"):
        return _parts_of(said["tile"], better)
    if code in ("pair", "home", "chain"):
        return better.making(said["tile"], said.get("beside", 0))
    return better.pairing if code == "pairs" else better.merging or better.pairing or better.moving


def _parts_of(tile: int, better: _Slid) -> list[int]:
    """The largest tiles that add up to a new one, as far as the board has them."""
    squares: list[int] = []
    for to, part in sorted(better.tiles.items(), key=lambda item: -item[1]):
        is_new = len(better.sources[to]) == 2
        if part < tile or (part == tile and (squares or is_new)):
            squares, tile = squares + better.sources[to], tile - part
    return squares
