"""Finding the course's positions in pupils' games. The coach has the last word on every answer."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from statistics import mean

from coach.analysis.grading import judge
from coach.course.lessons import LESSONS, Lesson
from coach.course.positions import TIDY_TILES, LessonPositions, Positions, Puzzle
from coach.course.suitable import LONGEST_GAME, Wanted, is_tidy, moves_to_goal, pupils_boards, suits
from coach.habits import HABITS
from games.bots.coach import UNLIMITED, Coach
from games.bots.packed import pack
from games.engine import Cells

PATH = Path(__file__).parents[1] / "course" / "positions.json"

_SEEDS = range(7001, 7300)
_MOST_LOSS = 0.005  # Of the points that the coach expects from its own move.
_CARELESS = 0.2  # Only a pupil who slips has a biggest tile to bring home.
_STARTS = 4
_GAMES_TRIED = 8
_ROOMY, _BUSY, _TIGHT, _FULL = range(8, 12), range(5, 8), range(3, 6), range(2)
# Each lesson's example, then its puzzles. The answers vary, so that no one direction always solves them.
_WANTED = {
    1: [
        Wanted("corner", "L", 64, _ROOMY),
        Wanted("corner", "D", 64, _ROOMY),
        Wanted("corner", "L", 128, _ROOMY),
        Wanted("corner", "D", 64, _ROOMY, at_home=False),
        Wanted("corner", "R", 128, range(6, 12)),
    ],
    2: [
        Wanted("room", "D", 64, _BUSY),
        Wanted("room", "L", 64, _BUSY),
        Wanted("room", "D", 128, _BUSY),
        Wanted("room", "D", 128, _TIGHT),
        Wanted("room", "LR", 128, _TIGHT),
    ],
    3: [
        Wanted("pairs", "R", 128, _BUSY),
        Wanted("pairs", "L", 128, _ROOMY),
        Wanted("pairs", "R", 128, _ROOMY),
        Wanted("pairs", "D", 256, _BUSY),
        Wanted("pairs", "L", 256, _BUSY),
    ],
    4: [
        Wanted("chain", "R", 512, _BUSY),
        Wanted("chain", "D", 256, _ROOMY),
        Wanted("chain", "R", 256, _ROOMY),
        Wanted("zigzag", "L", 256, _BUSY),
        Wanted("zigzag", "D", 512, _BUSY),
    ],
    5: [
        Wanted("danger", "D", 1024, _FULL),
        Wanted("danger", "R", 1024, _FULL),
        Wanted("danger", "L", 1024, _FULL),
        Wanted("danger", "D", 1024, _FULL),
        Wanted("danger", "U", 1024, _FULL),  # Staying alive comes before the first lesson.
    ],
}


def positions() -> Positions:
    starts = {str(tile): [list(cells) for cells in _tidy_starts(tile)] for tile in TIDY_TILES}
    return {"lessons": [_positions_of(lesson) for lesson in LESSONS.values()], "starts": starts}


def _boards(is_wanted: Callable[[Cells], bool], first_seed: int = 0, careless: float = 0) -> Iterator[Cells]:
    """At most one from each game, so that they differ."""
    for seed in _SEEDS[first_seed:]:
        yield from islice(filter(is_wanted, pupils_boards(seed, careless)), 1)


def _tidy_starts(tile: int) -> Iterator[Cells]:
    def is_wanted(cells: Cells) -> bool:
        return max(cells) == tile and is_tidy(cells, 0) and min(cells[12:]) >= 8 and cells.count(0) >= 8

    return islice(_boards(is_wanted), _STARTS)


def _positions_of(lesson: Lesson) -> LessonPositions:
    example, *puzzles = (_puzzle(wanted, 20 * index) for index, wanted in enumerate(_WANTED[lesson.number]))
    return {"example": example, "puzzles": puzzles, "game": list(_game(lesson))}


def _puzzle(wanted: Wanted, first_seed: int) -> Puzzle:
    careless = 0 if wanted.at_home else _CARELESS
    for cells in _boards(lambda cells: suits(cells, wanted), first_seed, careless):
        if _coach_agrees(cells, wanted.answer):
            return {"habit": wanted.habit, "cells": list(cells)}
    raise LookupError(f"No game has a position like {wanted}.")


def _coach_agrees(cells: Cells, answer: str) -> bool:
    """Its own move is among the answers, and the others are about as good."""
    verdicts = [judge(Coach(), pack(cells), UNLIMITED, way) for way in answer]
    return all(each.better in answer and each.loss <= _MOST_LOSS and not each.comparison for each in verdicts)


def _game(lesson: Lesson) -> Cells:
    """Of the first boards from which the lesson's pupil never misses the goal, the one where the lesson helps most."""

    def is_near_goal(cells: Cells) -> bool:
        if 2 * max(cells) != lesson.goal:
            return False
        if lesson.number == HABITS["danger"].lesson:  # Only a crowded board has any.
            return cells.count(0) <= 2 and 0 <= sum(cells) - lesson.goal <= 16 and is_tidy(cells, 4)
        return 10 <= lesson.goal - sum(cells) <= 20 and is_tidy(cells, 1)

    def mean_moves(cells: Cells, lessons: int) -> float:
        return mean(moves or LONGEST_GAME for moves in moves_to_goal(cells, lesson.goal, lessons, range(30)))

    sure = (
        cells for cells in _boards(is_near_goal) if all(moves_to_goal(cells, lesson.goal, lesson.number, range(80)))
    )
    tried = islice(sure, _GAMES_TRIED)
    return max(tried, key=lambda cells: mean_moves(cells, lesson.number - 1) / mean_moves(cells, lesson.number))
