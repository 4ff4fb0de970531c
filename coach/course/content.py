"""A lesson as its script takes it: the `Content` of static/js/pages/lesson.js."""

from typing import Any

from django.utils.translation import gettext as _

from coach.course.lessons import Lesson
from coach.course.outcomes import broken_habits, outcomes
from coach.course.positions import Puzzle, positions_of
from coach.habits.rules import is_home


def content_of(lesson: Lesson) -> dict[str, Any]:
    positions = positions_of(lesson.number)
    return {
        "number": lesson.number,
        "habit": lesson.habit,
        "example": _example(positions["example"], lesson.number),
        "puzzles": [_puzzle(puzzle, lesson.number) for puzzle in positions["puzzles"]],
        "game": {"cells": positions["game"], "goal": lesson.goal, "reminder": lesson.reminder, "slips": _slips()},
    }


def _puzzle(puzzle: Puzzle, lesson: int) -> dict[str, Any]:
    shown = outcomes(tuple(puzzle["cells"]), lesson, puzzle["habit"])
    return {
        "cells": puzzle["cells"],
        "question": _question(puzzle),
        "outcomes": {way: outcome._asdict() for way, outcome in shown.items()},
    }


def _question(puzzle: Puzzle) -> str:
    if not is_home(tuple(puzzle["cells"])):
        return _("Which move brings your biggest tile home?")
    return {
        "corner": _("Which move keeps your biggest tile in its corner?"),
        "room": _("Which move frees the most squares?"),
        "pairs": _("Which move puts equal tiles side by side?"),
        "chain": _("Which move grows your chain?"),
        "zigzag": _("Which move keeps every row and column in order?"),
        "danger": _("Which move is safe, whatever tile comes next?"),
    }[puzzle["habit"]]


def _example(puzzle: Puzzle, lesson: int) -> dict[str, Any]:
    """A move that breaks the habit, and then one that keeps it. Only lesson 1 shows Up."""
    broken = broken_habits(tuple(puzzle["cells"]), lesson)
    way_for = {habit: way for way, habit in broken.items() if way != "U" or lesson == 1}
    whole = _puzzle(puzzle, lesson)
    return whole | {"outcomes": {way: whole["outcomes"][way] for way in (way_for[puzzle["habit"]], way_for[""])}}


def _slips() -> dict[str, str]:
    return {
        "corner": _("Your biggest tile would not be in its corner."),
        "directions": _("Small tiles could get in behind your big ones."),
        "chain": _("It would break your chain."),
        "danger": _("The next tile could end your game."),
    }
