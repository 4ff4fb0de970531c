"""Reviewing a run. The seed only rebuilds the boards: each move is judged on the board before it alone."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from games.bots.coach import QUICK_EFFORT, UNLIMITED, Coach
from games.bots.faults import describe, line, turning_points
from games.bots.grading import GRADES, Verdict, judge
from games.bots.luck import Position, luck
from games.bots.packed import CannotPack, pack
from games.bots.risk import DANGER_MOVES, danger, least_board_risk
from games.bots.screening import board_risk
from games.bots.tallies import measure_for
from games.engine import MODES, Record, State, states
from games.reviews import VERSION, Fault

_PROGRESS_MOVES = 100


class CannotReview(ValueError):
    """The coach cannot review a legal record; the message says why, and `games.findings` words the `code`."""

    def __init__(self, message: str, code: str = "error") -> None:
        super().__init__(message)
        self.code = code


def review(record: Record, progress: Callable[[int, int], None] | None = None) -> dict[str, Any]:
    """The review, ready for JSON. Raises `CannotReview`, or the engine's `IllegalMove`."""
    seen = _states(record)
    positions = _positions(record, seen)
    verdicts = _verdicts(positions[:-1], record.moves, progress)
    faults = _faults(record.seed, seen, positions, verdicts)
    risk = [_risk(position, verdict) for position, verdict in zip(positions[:-1], verdicts, strict=True)]
    grades = [verdict.grade for verdict in verdicts]
    return {
        "version": VERSION,
        "measure": measure_for(positions[0][1]).name,
        "accuracy": round(fmean(verdict.marks for verdict in verdicts), 1),
        "like": None,
        "grades": "".join(GRADES[grade] for grade in grades),
        "better": "".join(verdict.better for verdict in verdicts),
        "danger": [danger(board, min(DANGER_MOVES, left - 1)) for board, left in positions[:-1]],
        "risk": risk,
        "counts": {grade: grades.count(grade) for grade in GRADES},
        "faults": faults,
        "turning_points": turning_points(faults, risk),
        "luck": luck(positions, record.moves),
    }


def _states(record: Record) -> list[State]:
    mode = MODES[record.mode]
    if mode.size != 4:
        raise CannotReview(f"The coach reviews only 4×4 runs, and {mode.name} is {mode.size}×{mode.size}.", "size")
    if not record.moves:
        raise CannotReview("This run has no moves to review.", "empty")
    return list(states(record))


def _positions(record: Record, seen: Sequence[State]) -> list[Position]:
    """What the player could see before each move, and after the last."""
    limit = MODES[record.mode].move_limit or UNLIMITED
    try:
        return [(pack(state.cells), limit - state.move_count) for state in seen]
    except CannotPack as error:
        raise CannotReview(f"This run went further than the coach can follow. {error}", "tiles") from None


def _verdicts(positions: Sequence[Position], moves: str, progress: Callable[[int, int], None] | None) -> list[Verdict]:
    coach, verdicts = Coach(), []
    for done, ((board, left), played) in enumerate(zip(positions, moves, strict=True), 1):
        verdicts.append(judge(coach, board, left, played))
        if progress and (done % _PROGRESS_MOVES == 0 or done == len(moves)):
            progress(done, len(moves))
    return verdicts


def _faults(seed: int, seen: Sequence[State], positions: Sequence[Position], verdicts: list[Verdict]) -> list[Fault]:
    coach, faults = Coach(QUICK_EFFORT), []
    for state, (_, left), verdict in zip(seen, positions, verdicts, strict=False):
        if verdict.scales:
            fault = {"move": state.move_count + 1, **describe(state.cells, left, verdict)}
            faults.append(fault | {"line": line(coach, state, seed, left, verdict.better)})
    return faults


def _risk(position: Position, verdict: Verdict) -> int:
    """Where there were playouts they know better than the table, and a fault's figures agree with the graph."""
    estimate = 100 * board_risk(*position) if verdict.risk is None else verdict.risk
    return round(max(estimate, 100 * least_board_risk(*position)))
