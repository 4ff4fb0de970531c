"""Grading one move. The coach and the risk table pick out suspect moves. Only playouts can show a fault."""

from typing import NamedTuple

from coach.analysis.move_comparison import MoveComparison
from coach.analysis.risk_estimate import move_risks
from games.bots.coach import NO_MOVE, Coach
from games.bots.packed import WAYS

# A move is played out if it seems to add this much risk, or to give up this share of the points to come.
_SUSPECT_RISK = 0.015
_SUSPECT_LOSS = 0.1
_RISKY = 0.08  # Above this the risk table cannot be trusted to tell moves apart, so every move is played out.
_LAST_MOVES = 40  # From here on a Sprint can lose points without any risk of a lock.

_SMALLEST_SPREAD = 0.002  # Where every move is about as good, the worst of them still scores above 0.
_LARGEST_SPREAD = 0.1
_SMALLEST_STAKE = 4000  # With few points left to play for, missing a merge of two 4s would otherwise earn nothing.
_TIE = 1e-9  # Mirror-image moves are summed in different orders, so they can differ in their last bits.


class Verdict(NamedTuple):
    """`comparison` holds the playouts that show a fault, and is None for a move without one.
    `risk` is the board's percentage chance of a lock, if it was played out.

    `loss` and `spread` are the coach's opinion, and count only towards accuracy: the share of its own move's value
    that the move played gives up, and that the worst move does.
    """

    played: str
    better: str
    loss: float = 0.0
    spread: float = 0.0
    comparison: MoveComparison | None = None
    risk: float | None = None

    @property
    def grade(self) -> str:
        if self.comparison:
            return self.comparison.gap(self.played).grade
        return "best" if self.played == self.better else "good"

    @property
    def accuracy(self) -> float:
        """100 for the coach's move, and 0 for the worst on offer, a mistake or a blunder.

        Measuring against the spread keeps a long run, with its harder boards, comparable with a short one.
        """
        if self.grade in ("mistake", "blunder"):
            return 0.0
        scale = min(max(self.spread, _SMALLEST_SPREAD), _LARGEST_SPREAD)
        return 100 * max(1 - self.loss / scale, 0) ** 4


def judge(coach: Coach, board: int, moves_left: int, played: str) -> Verdict:
    """The verdict on a move that changes the board."""
    opinion = _opinion(coach, board, moves_left, played)
    if not _is_suspect(board, moves_left, opinion):
        return opinion
    comparison = MoveComparison(board, moves_left)
    if comparison.compare(played).grade != "good":
        best = comparison.best
        return opinion._replace(better=best, comparison=comparison, risk=comparison.tallies[best].locked)
    # The least of all four figures would be too low, since each may rest on few playouts.
    tallies = [comparison.tallies[way] for way in (played, opinion.better)]
    return opinion._replace(risk=min(tally.locked for tally in tallies if tally.playouts))


def _opinion(coach: Coach, board: int, moves_left: int, played: str) -> Verdict:
    rated = zip(WAYS, coach.values(board, moves_left), strict=True)
    values = {way: value for way, value in rated if value != NO_MOVE}
    better = max(values, key=values.__getitem__)
    stake = max(values[better], _SMALLEST_STAKE)
    losses = {way: (values[better] - max(value, 0)) / stake for way, value in values.items()}
    if losses[played] <= _TIE:
        return Verdict(played, played)
    return Verdict(played, better, losses[played], max(losses.values()))


def _is_suspect(board: int, moves_left: int, opinion: Verdict) -> bool:
    if opinion.loss >= _SUSPECT_LOSS or (opinion.loss and moves_left <= _LAST_MOVES):
        return True
    risks = move_risks(board, moves_left)
    risk = risks[opinion.played]
    return len(risks) > 1 and (risk >= _RISKY or risk - min(risks.values()) >= _SUSPECT_RISK)
