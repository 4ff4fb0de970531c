"""Reviewing a run. The seed only rebuilds the boards: each move is judged on the board before it alone."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from coach.analysis.faults import describe, line, turning_points
from coach.analysis.grading import Verdict, judge
from coach.analysis.luck import Position, Risks, luck, risks_of
from coach.analysis.risk_estimate import board_risk
from coach.analysis.tallies import measure_for
from coach.reports.records import GRADES, VERSION, Fault, Report
from games.bots.coach import QUICK_EFFORT, UNLIMITED, Coach
from games.bots.packed import CannotPack, pack
from games.bots.risk import DANGER_MOVES, danger, least_board_risk
from games.engine import MODES, Record, State, replay, states

_PROGRESS_MOVES = 100
_LETTERS = {grade: letter for letter, grade in GRADES.items()}


class CannotReview(ValueError):
    """The coach cannot review a legal record; the message says why. `failure_text` translates the `code`."""

    def __init__(self, message: str, code: str = "error") -> None:
        super().__init__(message)
        self.code = code


class MoveNote(NamedTuple):
    """All that a review needs to know of one move."""

    grade: str
    better: str
    accuracy: float
    danger: int
    risk: int
    risks: Risks
    fault: Fault | None

    @classmethod
    def from_list(cls, fields: Sequence[Any]) -> "MoveNote":
        """A note that has been through JSON."""
        note = cls(*fields)
        return note._replace(risks=Risks(*note.risks))


def review(record: Record, progress: Callable[[int, int], None] | None = None) -> Report:
    """The whole review. Raises `CannotReview`, or the engine's `IllegalMove`."""
    require_reviewable(record, replay(record))
    notes = []
    for note, state in notes_on(record):
        notes.append(note)
        if progress and (state.move_count % _PROGRESS_MOVES == 0 or state.move_count == len(record.moves)):
            progress(state.move_count, len(record.moves))
    return summarise(record, notes)


def require_reviewable(record: Record, end: State) -> None:
    mode = MODES[record.mode]
    if mode.size != 4:
        raise CannotReview(f"The coach reviews only 4×4 runs, and {mode.name} is {mode.size}×{mode.size}.", "size")
    if not record.moves:
        raise CannotReview("This run has no moves to review.", "empty")
    try:
        pack(end.cells)
    except CannotPack as error:
        raise CannotReview(f"This run went further than the coach can follow. {error}", "tiles") from None


def notes_on(record: Record, start: State | None = None) -> Iterator[tuple[MoveNote, State]]:
    """A note on each move after `start`, with the state that the move led to."""
    coach, quick_coach = Coach(), Coach(QUICK_EFFORT)
    for before, after in pairwise(states(record, start)):
        board, left = position = _position(record, before)
        verdict = judge(coach, board, left, record.moves[before.move_count])
        fault: Fault | None = None
        if verdict.comparison:
            fault = {"move": after.move_count, **describe(before.cells, left, verdict)}
            fault["line"] = line(quick_coach, before, record.seed, left, verdict.better)
        note = MoveNote(
            grade=verdict.grade,
            better=verdict.better,
            accuracy=verdict.accuracy,
            danger=danger(board, min(DANGER_MOVES, left - 1)),
            risk=_risk(position, verdict),
            risks=risks_of(position, verdict.played, _position(record, after)),
            fault=fault,
        )
        yield note, after


def summarise(record: Record, notes: Sequence[MoveNote]) -> Report:
    """The review, from the notes on all of its moves."""
    grades, risk = [note.grade for note in notes], [note.risk for note in notes]
    faults = [note.fault for note in notes if note.fault]
    return {
        "version": VERSION,
        "measure": measure_for(_move_limit(record)).name,
        "accuracy": round(fmean(note.accuracy for note in notes), 1),
        "like": None,
        "grades": "".join(_LETTERS[grade] for grade in grades),
        "better": "".join(note.better for note in notes),
        "danger": [note.danger for note in notes],
        "risk": risk,
        "counts": {grade: grades.count(grade) for grade in _LETTERS},
        "faults": faults,
        "turning_points": turning_points(faults, risk),
        "luck": luck([note.risks for note in notes]),
    }


def _move_limit(record: Record) -> int:
    return MODES[record.mode].move_limit or UNLIMITED


def _position(record: Record, state: State) -> Position:
    """What the player could see."""
    return pack(state.cells), _move_limit(record) - state.move_count


def _risk(position: Position, verdict: Verdict) -> int:
    """Prefer playouts to the table: they are more exact, and the graph then agrees with a fault's figures."""
    estimate = 100 * board_risk(*position) if verdict.risk is None else verdict.risk
    return round(max(estimate, 100 * least_board_risk(*position)))
