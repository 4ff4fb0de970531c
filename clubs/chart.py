"""The geometry of a challenge's chart: scores against moves, in a box of 320 by 120 units."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from background.queueing import is_late
from clubs import score_progress
from clubs.outcomes import Outcome

WIDTH, HEIGHT = 320, 120
MOST_LINES = 6
_MOST_POINTS = 160


class ChartLine(NamedTuple):
    role: str  # "own", "other" for the one beside it, or "rest".
    points: str


class Chart(NamedTuple):
    lines: list[ChartLine]
    moves: int
    top: int
    pending: bool  # A worker has yet to replay a long run.
    late: bool


def chart(own: Outcome, other: Outcome, everyone: Sequence[Outcome]) -> Chart:
    """The two who are side by side, drawn over the best of the rest."""
    rest = [outcome for outcome in everyone if outcome not in (own, other)][: MOST_LINES - 2]
    drawn = [*(("rest", outcome) for outcome in rest), ("other", other), ("own", own)]
    moves = max(outcome.attempt.run.move_count for _, outcome in drawn) or 1
    top = max(outcome.score for _, outcome in drawn) or 1
    gains = [(role, score_progress.gains_of(outcome.attempt)) for role, outcome in drawn]
    lines = [ChartLine(role, _points(each, moves, top)) for role, each in gains if each is not None]
    late = any(is_late(outcome.attempt.queued_at) for _, outcome in drawn)
    return Chart(lines, moves, top, pending=len(lines) < len(drawn), late=late)


def _points(gains: Sequence[int], moves: int, top: int) -> str:
    scores = [0, *accumulate(gains)]
    shown = [*range(0, len(gains), moves // _MOST_POINTS + 1), len(gains)]
    return " ".join(f"{WIDTH * move / moves:.1f},{HEIGHT * (1 - scores[move] / top):.1f}" for move in shown)
