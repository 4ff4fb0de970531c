"""Splitting a run's rise in risk between its moves and its tiles."""

from collections.abc import Sequence
from typing import NamedTuple

from coach.analysis.risk_estimate import board_risk, move_risks
from coach.reports.records import Luck

Position = tuple[int, int]  # A packed board, and the moves left.


class Risks(NamedTuple):
    """The risk before a move, its mean over all the tiles that could follow, and the risk after the tile that did."""

    before: float
    expected: float
    after: float


def risks_of(position: Position, played: str, after: Position) -> Risks:
    return Risks(board_risk(*position), move_risks(*position)[played], board_risk(*after))


def luck(moves: Sequence[Risks]) -> Luck:
    """Percentage points of risk, from the first position to the one after the last move.

    A tile's share is the risk of the board that it made, less the mean over all the tiles that could have come. So
    it averages zero for any player, whatever the errors of the risk table. The rest is down to the moves.
    """
    rise = _points(moves[-1].after - moves[0].before)
    tiles = _points(sum(move.after for move in moves) - sum(move.expected for move in moves))
    return {"rise": rise, "moves": round(rise - tiles, 1), "tiles": tiles}


def _points(share: float) -> float:
    return round(1000 * share) / 10  # By way of a whole number, so that it is never -0.0.
