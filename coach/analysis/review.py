"""Reviewing a run. The seed only rebuilds the boards: each move is judged on the board before it alone."""

from collections.abc import Callable, Iterator, Sequence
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
from games.engine import MODES, Cells, Record, State, states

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


class Stretch(NamedTuple):
    """Consecutive moves of a run, with the board before each one and after the last."""

    first_move: int
    moves: str
    boards: Sequence[Cells]


def review(record: Record, progress: Callable[[int, int], None] | None = None) -> Report:
    """The whole review. Raises `CannotReview`, or the engine's `IllegalMove`."""
    notes = []
    for note in notes_from_the_end(record.mode, record.seed, Stretch(1, record.moves, boards_of(record))):
        notes.append(note)
        if progress and (len(notes) % _PROGRESS_MOVES == 0 or len(notes) == len(record.moves)):
            progress(len(notes), len(record.moves))
    return summarise(record.mode, notes[::-1])


def boards_of(record: Record) -> list[Cells]:
    """Every board of a record that the coach can review."""
    mode, boards = MODES[record.mode], [state.cells for state in states(record)]
    if mode.size != 4:
        raise CannotReview(f"The coach reviews only 4×4 runs, and {mode.name} is {mode.size}×{mode.size}.", "size")
    if not record.moves:
        raise CannotReview("This run has no moves to review.", "empty")
    return boards


def notes_from_the_end(mode: str, seed: int, stretch: Stretch) -> Iterator[MoveNote]:
    """A note on each move of the stretch, the last move first."""
    coach, quick_coach = Coach(), Coach(QUICK_EFFORT)
    for index, played in reversed(list(enumerate(stretch.moves))):
        before = State(stretch.boards[index], move_count=stretch.first_move + index - 1)
        board, left = position = _position(before.cells, _move_limit(mode) - before.move_count)
        verdict = judge(coach, board, left, played)
        fault: Fault | None = None
        if verdict.comparison:
            fault = {"move": before.move_count + 1, **describe(before.cells, left, verdict)}
            fault["line"] = line(quick_coach, before, seed, left, verdict.better)
        yield MoveNote(
            grade=verdict.grade,
            better=verdict.better,
            accuracy=verdict.accuracy,
            danger=danger(board, min(DANGER_MOVES, left - 1)),
            risk=_risk(position, verdict),
            risks=risks_of(position, played, _position(stretch.boards[index + 1], left - 1)),
            fault=fault,
        )


def summarise(mode: str, notes: Sequence[MoveNote], first_move: int = 1) -> Report:
    """The review of a run from `first_move` to its end, from the notes on those moves in the order of play."""
    grades, risk = [note.grade for note in notes], [note.risk for note in notes]
    faults = [note.fault for note in notes if note.fault]
    return {
        "version": VERSION,
        "measure": measure_for(_move_limit(mode)).name,
        "accuracy": round(fmean(note.accuracy for note in notes), 1),
        "like": None,
        "grades": "".join(_LETTERS[grade] for grade in grades),
        "better": "".join(note.better for note in notes),
        "danger": [note.danger for note in notes],
        "risk": risk,
        "counts": {grade: grades.count(grade) for grade in _LETTERS},
        "faults": faults,
        "turning_points": turning_points(faults, [0] * (first_move - 1) + risk),
        "luck": luck([note.risks for note in notes]),
    }


def _move_limit(mode: str) -> int:
    return MODES[mode].move_limit or UNLIMITED


def _position(cells: Cells, moves_left: int) -> Position:
    """What the player could see."""
    try:
        return pack(cells), moves_left
    except CannotPack as error:
        raise CannotReview(f"This run went further than the coach can follow. {error}", "tiles") from None


def _risk(position: Position, verdict: Verdict) -> int:
    """Prefer playouts to the table: they are more exact, and the graph then agrees with a fault's figures."""
    estimate = 100 * board_risk(*position) if verdict.risk is None else verdict.risk
    return round(max(estimate, 100 * least_board_risk(*position)))
