"""The study board's answer: a hint, and the coach's line."""

from zlib import crc32

from coach.analysis.faults import line
from coach.analysis.hints import hint
from coach.positions.codes import code_of
from coach.reports.records import LineStep, StudyReport
from games.bots.coach import QUICK_EFFORT, UNLIMITED, Coach
from games.engine import Cells, State, move


def study(cells: Cells) -> StudyReport:
    """Raises `CannotHint`."""
    advice = hint(cells)
    return {"best": advice["best"], "options": advice["options"], "line": _line(cells, advice["best"])}


def _line(cells: Cells, first: str) -> list[LineStep]:
    """A position has no tile list, so its code seeds one."""
    state, seed = State(cells), crc32(code_of(cells).encode())
    steps: list[LineStep] = []
    for direction in line(Coach(QUICK_EFFORT), state, seed, UNLIMITED, first):
        state = move(state, seed, direction) or state
        steps.append({"move": direction, "code": code_of(state.cells)})
    return steps
