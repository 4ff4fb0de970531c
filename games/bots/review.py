"""Reviewing a run. The seed only rebuilds the boards: each move is judged on the board before it alone."""

from collections.abc import Callable
from statistics import fmean
from typing import Any

from games.bots.coach import UNLIMITED, Coach
from games.bots.grading import GRADES, Verdict, judge
from games.bots.packed import CannotPack, pack, unpack
from games.bots.reasons import reason
from games.bots.risk import DANGER_MOVES, danger
from games.engine import MODES, Record, states

_PROGRESS_MOVES = 100
_TURNING_POINTS = 3
_MOMENT_MOVES = 20  # Errors closer together than this are one moment of the run.

Position = tuple[int, int]  # A packed board, and the moves left.


class CannotReview(ValueError):
    """The coach cannot review a legal record; the message tells the player why."""


def review(record: Record, progress: Callable[[int, int], None] | None = None) -> dict[str, Any]:
    """The review, ready for JSON. Raises `CannotReview`, or the engine's `IllegalMove`."""
    positions = _positions(record)
    coach, verdicts, dangers = Coach(), [], []
    for done, ((board, left), played) in enumerate(zip(positions, record.moves, strict=True), 1):
        verdicts.append(judge(coach, board, left, played))
        dangers.append(danger(board, min(DANGER_MOVES, left - 1)))
        if progress and (done % _PROGRESS_MOVES == 0 or done == len(positions)):
            progress(done, len(positions))
    grades = [verdict.grade for verdict in verdicts]
    return {
        "accuracy": round(fmean(verdict.marks for verdict in verdicts), 1),
        "grades": "".join(GRADES[grade] for grade in grades),
        "better": "".join(verdict.better for verdict in verdicts),
        "danger": dangers,
        "counts": {grade: grades.count(grade) for grade in GRADES},
        "turning_points": [_describe(n, positions[n], verdicts[n]) for n in _turning_points(verdicts)],
    }


def _positions(record: Record) -> list[Position]:
    """What the player could see before each move."""
    mode = MODES[record.mode]
    if mode.size != 4:
        raise CannotReview(f"The coach reviews only 4×4 runs, and {mode.name} is {mode.size}×{mode.size}.")
    if not record.moves:
        raise CannotReview("This run has no moves to review.")
    seen = [state.cells for state in states(record)][:-1]
    try:
        return [(pack(cells), (mode.move_limit or UNLIMITED) - done) for done, cells in enumerate(seen)]
    except CannotPack as error:
        raise CannotReview(f"This run went further than the coach can follow. {error}") from None


def _turning_points(verdicts: list[Verdict]) -> list[int]:
    """The costliest errors, one for each moment, in the order that they were played."""
    errors = [n for n, verdict in enumerate(verdicts) if verdict.grade not in ("best", "good")]
    chosen: list[int] = []
    for n in sorted(errors, key=lambda n: -verdicts[n].loss):
        if len(chosen) < _TURNING_POINTS and all(abs(n - other) >= _MOMENT_MOVES for other in chosen):
            chosen.append(n)
    return sorted(chosen)


def _describe(done: int, position: Position, verdict: Verdict) -> dict[str, Any]:
    cells = unpack(position[0])
    return {
        "move": done + 1,
        "cells": list(cells),
        "played": verdict.played,
        "better": verdict.better,
        "grade": verdict.grade,
        "reason": reason(cells, verdict, position[1]),
    }
