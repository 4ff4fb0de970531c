"""Describing a run's faults, and picking out its turning points."""

from collections.abc import Sequence

from coach.analysis.grading import Verdict
from coach.analysis.reasons import despite, in_english, why
from coach.analysis.tallies import POINTS
from coach.reports.records import Fault
from games.bots.coach import Coach
from games.bots.packed import WAYS, CannotPack, pack
from games.engine import Cells, State, move

LINE_MOVES = 20
_TURNING_POINTS = 5
# Percentages of risk: a board up to the first is still sound, and a run that is back at the second has recovered.
_SOUND, _RECOVERED = 35, 10
_COLLAPSE_MOVES = 10  # Errors closer together than this are one collapse, however the board looks between them.


def describe(cells: Cells, moves_left: int, verdict: Verdict) -> Fault:
    """A fault, without the move number and line that only its run can give."""
    comparison = verdict.comparison
    assert comparison, "Only a fault has playouts to describe."
    gap = comparison.gap(verdict.played)
    reasons = why(cells, verdict, moves_left), despite(cells, verdict, moves_left)
    played, better = comparison.tallies[verdict.played], comparison.tallies[verdict.better]
    fault: Fault = {
        "cells": list(cells),
        "moves_left": moves_left if comparison.measure is POINTS else None,
        "played": verdict.played,
        "better": verdict.better,
        "grade": gap.grade,
        "measure": comparison.measure.name,
        "figures": {"played": round(played.figure, 1), "better": round(better.figure, 1)},
        "loss": round(gap.loss, 1),
        "why": reasons[0],
        "despite": reasons[1],
        "reason": in_english(*reasons),
    }
    if gap.is_serious:
        fault["options"] = comparison.options()
    return fault


def line(coach: Coach, state: State, seed: int, moves_left: int, first: str) -> str:
    """The better move and the coach's play after it. It gets the run's own tiles, but cannot see them in advance."""
    moves = first
    while len(moves) < min(LINE_MOVES, moves_left):
        after = move(state, seed, moves[-1])
        if after is None or after.locked:
            break
        try:
            moves += WAYS[coach.choose(pack(after.cells), moves_left - len(moves))]
        except CannotPack:
            break
        state = after
    return moves


def turning_points(faults: Sequence[Fault], risk: Sequence[int]) -> list[Fault]:
    """The costliest error on a sound board in each of the worst collapses, in the order of play."""
    errors = [fault for fault in faults if fault["grade"] != "inaccuracy" and risk[fault["move"] - 1] <= _SOUND]
    points = [max(collapse, key=lambda fault: fault["loss"]) for collapse in _collapses(errors, risk)]
    worst = sorted(points, key=lambda fault: -fault["loss"])[:_TURNING_POINTS]
    return sorted(worst, key=lambda fault: fault["move"])


def _collapses(errors: Sequence[Fault], risk: Sequence[int]) -> list[list[Fault]]:
    collapses: list[list[Fault]] = []
    for error in errors:
        since = risk[collapses[-1][-1]["move"] : error["move"]] if collapses else []
        if not collapses or (len(since) >= _COLLAPSE_MOVES and min(since) <= _RECOVERED):
            collapses.append([])
        collapses[-1].append(error)
    return collapses
