"""A run as the choices that its player faced."""

from typing import NamedTuple

from games.engine import DIRECTIONS, Cells, Record, slide, states


class Step(NamedTuple):
    number: int
    cells: Cells
    direction: str
    before: str  # The last two moves.

    @property
    def ways(self) -> str:
        """The directions that change the board."""
        return "".join(way for way in DIRECTIONS if slide(self.cells, way).cells != self.cells)


def steps_of(record: Record) -> list[Step]:
    moves = record.moves
    return [
        Step(number, state.cells, moves[number], moves[max(number - 2, 0) : number])
        for number, state in zip(range(len(moves)), states(record), strict=False)
    ]


def shared(steps: list[Step], line: Record) -> list[Step]:
    """The steps at which the line has the same board and makes the same move, even if the two diverged earlier."""
    return [
        own
        for own, other in zip(steps, steps_of(line), strict=False)
        if (own.cells, own.direction) == (other.cells, other.direction)
    ]
