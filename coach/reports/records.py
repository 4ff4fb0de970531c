"""The shapes of a review, a fault, a hint and a studied position, as stored in JSON.

docs/commands.md has the keys.
"""

from typing import Any, NotRequired, TypedDict

VERSION = 2
LOCK_MOVES = 100  # In an endless run, risk is the chance of a lock within this many moves.
GRADES = {"b": "best", "g": "good", "i": "inaccuracy", "m": "mistake", "x": "blunder"}


class Reason(TypedDict):
    code: str
    params: dict[str, Any]  # What the code's sentence in `reason_texts` is filled in with.


class Option(TypedDict):
    """One open direction. `figure` is a percentage of locks or a number of points, according to the measure."""

    figure: float
    loss: float
    loses_nothing: bool


class Figures(TypedDict):
    played: float
    better: float


class Fault(TypedDict):
    """An inaccuracy, a mistake or a blunder."""

    move: NotRequired[int]  # A starter drill has neither this nor a line.
    line: NotRequired[str]
    id: NotRequired[str]  # Only in a starter drill.
    cells: list[int]
    moves_left: int | None
    played: str
    better: str
    grade: str
    measure: str
    figures: Figures | None  # None in a version 1 review.
    loss: float
    why: Reason | None  # None if loading found the stored reason false.
    despite: Reason | None
    reason: str
    options: NotRequired[dict[str, Option]]  # Only in a mistake or a blunder.


class Luck(TypedDict):
    rise: float
    moves: float
    tiles: float


class Report(TypedDict):
    """The result of a review."""

    version: int
    measure: str
    accuracy: float
    like: str | None
    grades: str
    better: str
    danger: list[int]
    risk: list[int]
    counts: dict[str, int]
    faults: list[Fault]
    turning_points: list[Fault]
    luck: Luck | None  # None in a version 1 review.


class HintReport(TypedDict):
    best: str
    measure: str
    moves_left: int | None
    options: dict[str, Option]


class LineStep(TypedDict):
    move: str
    code: str  # Of the position after the move and its new tile.


class StudyReport(TypedDict):
    best: str
    options: dict[str, Option]
    line: list[LineStep]


def is_current(report: Report) -> bool:
    """Whether reviewing the run again would give nothing new."""
    return report["version"] >= VERSION
