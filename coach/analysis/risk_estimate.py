"""A quick estimate of the risk of a lock: the risk table, searched over every square and value of two tiles."""

from coach.analysis import risk_table
from coach.analysis.risk_table import chance
from games.bots.compiling import kernel
from games.bots.packed import WAYS, count_free, slide
from games.bots.shrinking import EARLY_TOTAL, shrunk
from games.bots.table import Weights, worth
from games.bots.tiles import new_tiles, take_tile

# The table knows only endless games. Each move that is left before a limit brings in 8% more of its risk.
_FADE = 0.92
# The table plays for safety alone and discounts late locks, so playouts give odds about half as high again.
_ODDS_CORRECTION = 0.4 * risk_table.STEPS


def board_risk(board: int, moves_left: int) -> float:
    """The risk, from 0 to 1, of a board that is played soundly from here. A lock on the last move is no loss."""
    return _board_risk(risk_table.load(), shrunk(board, EARLY_TOTAL), moves_left)


def move_risks(board: int, moves_left: int) -> dict[str, float]:
    """For each open direction, the mean `board_risk` over the tiles that could follow it."""
    slid = {direction: slide(board, way)[0] for way, direction in enumerate(WAYS)}
    risks = risk_table.load()
    return {way: _move_risk(risks, after, moves_left - 1) for way, after in slid.items() if after != board}


@kernel
def _move_risk(risks: Weights, after: int, left: int) -> float:
    tenths, coming = 0.0, new_tiles(after)
    while coming:
        board, odds, coming = take_tile(after, coming)
        tenths += odds * _board_risk(risks, shrunk(board, EARLY_TOTAL), left)
    return tenths / (10 * count_free(after))


@kernel
def _board_risk(risks: Weights, board: int, left: int) -> float:
    least = 1.0
    for way in range(4):
        after = slide(board, way)[0]
        if after != board:
            least = min(least, _slid_risk(risks, after, left - 1))
    return least if left > 0 else 0.0


@kernel
def _slid_risk(risks: Weights, after: int, left: int) -> float:
    """On a roomy board the next tile matters too little to be worth a search."""
    if left <= 0:
        return 0.0
    fade = 1 - _FADE ** min(left - 1, 200)
    if count_free(after) > 4:
        return fade * chance(worth(risks, after) + _ODDS_CORRECTION)
    tenths, coming = 0.0, new_tiles(after)
    while coming:
        board, odds, coming = take_tile(after, coming)
        tenths += odds * _table_risk(risks, board, fade)
    return tenths / (10 * count_free(after))


@kernel
def _table_risk(risks: Weights, board: int, fade: float) -> float:
    least = 1.0
    for way in range(4):
        after = slide(board, way)[0]
        if after != board:
            least = min(least, fade * chance(worth(risks, after) + _ODDS_CORRECTION))
    return least
