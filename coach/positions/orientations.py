"""The eight ways to turn and mirror a board. They are all the same position."""

from itertools import product
from typing import NamedTuple

from games.engine import Cells


class Orientation(NamedTuple):
    """Three reflections, made in this order."""

    swaps_axes: bool
    swaps_sides: bool
    swaps_ends: bool

    def turn(self, cells: Cells) -> Cells:
        rows = [cells[n::4] if self.swaps_axes else cells[4 * n : 4 * n + 4] for n in range(4)]
        across, down = (-1 if swaps else 1 for swaps in (self.swaps_sides, self.swaps_ends))
        return tuple(tile for row in rows[::down] for tile in row[::across])

    def way(self, direction: str) -> str:
        """What a direction becomes on the turned board."""
        for swaps, swapped in zip(self, ("LRUD", "UDRL", "DULR"), strict=True):
            direction = swapped["UDLR".index(direction)] if swaps else direction
        return direction


ORIENTATIONS = [Orientation(*swaps) for swaps in product((False, True), repeat=3)]


def all_orientations(cells: Cells) -> set[Cells]:
    return {orientation.turn(cells) for orientation in ORIENTATIONS}


def standard_form(cells: Cells) -> Cells:
    """The one orientation that stands for all eight."""
    return min(all_orientations(cells))


def orientation_of(cells: Cells) -> Orientation:
    """What turns the standard form into these cells."""
    standard = standard_form(cells)
    return next(orientation for orientation in ORIENTATIONS if orientation.turn(standard) == cells)
