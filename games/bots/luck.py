"""Splitting a run's rise in risk between its moves and its tiles."""

from collections.abc import Sequence

from games.bots.screening import board_risk, move_risks

Position = tuple[int, int]  # A packed board, and the moves left.


def luck(positions: Sequence[Position], moves: str) -> dict[str, float]:
    """Percentage points of risk, from the first position to the one after the last move.

    A tile's share is the risk of the board that it made, less the mean over all the tiles that could have come. So
    it averages zero for any player, whatever the errors of the risk table. The rest is down to the moves.
    """
    risks = [board_risk(*position) for position in positions]
    expected = [move_risks(*position)[played] for position, played in zip(positions[:-1], moves, strict=True)]
    rise = _points(risks[-1] - risks[0])
    tiles = _points(sum(risks[1:]) - sum(expected))
    return {"rise": rise, "moves": round(rise - tiles, 1), "tiles": tiles}


def _points(share: float) -> float:
    return round(1000 * share) / 10  # By way of a whole number, so that it is never -0.0.
