"""Where a guided game starts."""

import secrets

from coach.course.positions import tidy_starts
from coach.habits.corners import MIRRORS
from games.engine import Cells


def tidy_start(tile: int, corner: str) -> Cells:
    """One of the tidy boards that have this tile, turned to suit the home corner."""
    return MIRRORS[corner].board(tuple(secrets.choice(tidy_starts(tile))))
