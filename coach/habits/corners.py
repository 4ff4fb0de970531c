"""The rules are written for a home at the bottom left. Any other home is a mirror image of that."""

from operator import itemgetter

from games.engine import Cells

# A corner is named by two directions: the one toward its home line, then the one along that line.
HOME = "DL"
CORNERS = ("DL", "DR", "UL", "UR")
_OPPOSITE = {"U": "D", "D": "U", "L": "R", "R": "L"}
_EDGES = {"U": (0, 4), "D": (12, -4), "L": (0, 1), "R": (3, -1)}


def _square(direction: str, distance: int) -> int:
    edge, step = _EDGES[direction]
    return edge + step * distance


class Mirror:
    """`squares` and `directions` say what each square and direction of the mirrored board really is."""

    def __init__(self, corner: str) -> None:
        self.corner, down, left = corner, corner[0], corner[1]
        self.squares = tuple(_square(down, 3 - row) + _square(left, column) for row in range(4) for column in range(4))
        self.directions = {"D": down, "L": left, "R": _OPPOSITE[left], "U": _OPPOSITE[down]}
        self.mirrored_directions = {real: mirrored for mirrored, real in self.directions.items()}
        self._read = itemgetter(*self.squares)

    def board(self, cells: Cells) -> Cells:
        mirrored: Cells = self._read(cells)
        return mirrored


# The course builds along a row. Some players build along a column, such as "LD", and a verdict allows for that.
MIRRORS = {name: Mirror(name) for corner in CORNERS for name in (corner, corner[::-1])}
