"""Grading one move against the coach."""

from typing import NamedTuple

from games.bots.coach import NO_MOVE, SURE_LOCK, Coach
from games.bots.packed import WAYS

GRADES = {"best": "b", "good": "g", "inaccuracy": "i", "mistake": "m", "blunder": "x"}

# The largest loss that each grade allows.
_LIMITS = {"best": 0.0, "good": 0.01, "inaccuracy": 0.03, "mistake": 0.1, "blunder": 1.0}
_SMALLEST_SPREAD = 0.002  # Where every move is about as good, the worst of them still earns marks.
# With few points left to play for, missing a merge of two 4s would otherwise be a blunder.
_SMALLEST_STAKE = 4000
_TIE = 1e-9  # Mirror-image moves are summed in different orders, so they can differ in their last bits.


class Verdict(NamedTuple):
    """`loss` is the share of the best move's value that the move played gave up; `spread`, the worst move."""

    played: str
    better: str
    loss: float = 0.0
    spread: float = 0.0

    @property
    def grade(self) -> str:
        return next(grade for grade, limit in _LIMITS.items() if self.loss <= limit)

    @property
    def marks(self) -> float:
        """100 for the best move, and 0 for the worst on offer or a blunder.

        Measuring against the spread keeps a long run, with its harder boards, comparable with a short one.
        """
        scale = min(max(self.spread, _SMALLEST_SPREAD), _LIMITS["mistake"])
        return 100 * max(1 - self.loss / scale, 0) ** 4


def judge(coach: Coach, board: int, moves_left: int, played: str) -> Verdict:
    """The verdict on a move that changes the board."""
    rated = zip(WAYS, coach.values(board, moves_left), strict=True)
    values = {way: value for way, value in rated if value != NO_MOVE}
    better = max(values, key=values.__getitem__)
    if values[played] == SURE_LOCK:
        return Verdict(played, better, 1.0, 1.0)
    stake = max(values[better], _SMALLEST_STAKE)
    losses = {way: (values[better] - max(value, 0)) / stake for way, value in values.items()}
    if losses[played] <= _TIE:
        return Verdict(played, played)
    return Verdict(played, better, losses[played], max(losses.values()))
