"""What each lesson is worth to a pupil. `manage.py pupils` measures it, and the lessons quote it."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

from games.engine import GOAL_TILE, State

PATH = Path(__file__).with_name("figures.json")
GAMES = 1000


class PupilFigures(NamedTuple):
    games: int
    median_score: int
    made_2048: int

    @classmethod
    def of(cls, ends: Sequence[State]) -> "PupilFigures":
        made = sum(end.top_tile >= GOAL_TILE for end in ends)
        return cls(len(ends), round(median(end.score for end in ends)), made)

    @property
    def percent_2048(self) -> int:
        return round(100 * self.made_2048 / self.games)


@cache
def pupil_figures() -> list[PupilFigures]:
    """By the number of lessons known, from none to all."""
    return [PupilFigures(**row) for row in json.loads(PATH.read_text(encoding="utf-8"))["pupils"]]
