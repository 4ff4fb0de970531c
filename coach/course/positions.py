"""The course's positions, all with home at the bottom left. The `course_positions` command writes their file."""

import json
from functools import cache
from importlib.resources import files
from typing import TypedDict

TIDY_TILES = (256, 512, 1024)


class Puzzle(TypedDict):
    habit: str
    cells: list[int]


class LessonPositions(TypedDict):
    example: Puzzle
    puzzles: list[Puzzle]
    game: list[int]


class Positions(TypedDict):
    lessons: list[LessonPositions]
    starts: dict[str, list[list[int]]]


@cache
def _stored() -> Positions:
    stored: Positions = json.loads(files("coach").joinpath("course/positions.json").read_text(encoding="utf-8"))
    return stored


def positions_of(lesson: int) -> LessonPositions:
    return _stored()["lessons"][lesson - 1]


def tidy_starts(tile: int) -> list[list[int]]:
    """Boards from which to start a guided game, with one of TIDY_TILES in the corner."""
    return _stored()["starts"][str(tile)]
