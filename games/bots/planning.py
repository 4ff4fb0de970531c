"""Greedy, Planner and Planner+: one rule of thumb, applied zero, one or two new tiles ahead."""

import numpy as np
from numpy.typing import NDArray

from games.bots.compiling import eager, inlined, kernel
from games.bots.packed import count_free, row_ranks, slide, transposed
from games.bots.tiles import new_tiles, take_tile

# Merits are 20 times the published ones, so that they are whole numbers and ties are exact.
_FREE, _CORNERED, _ROUGH, _LOCKED = 80, 60, 4, -20_000
_TIE = 1e-7  # Averages of equal merits can differ in their last bits.


def _row_tables() -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """For each row: its roughness, and its top rank."""
    ranks = row_ranks()
    one, other = ranks[:, :-1], ranks[:, 1:]
    rough = (abs(one - other) * (one * other > 0)).sum(axis=1)
    return rough.astype(np.int8), ranks.max(axis=1).astype(np.int8)


_ROW_ROUGH, _ROW_TOP = _row_tables()


@inlined
def _merit(board: int) -> int:
    columns = transposed(board)
    top = rough = 0
    for shift in (0, 16, 32, 48):
        rough += _ROW_ROUGH[board >> shift & 0xFFFF] + _ROW_ROUGH[columns >> shift & 0xFFFF]
        top = max(top, _ROW_TOP[board >> shift & 0xFFFF])
    cornered = max(board & 15, board >> 12 & 15, board >> 48 & 15, board >> 60 & 15) == top
    return _FREE * count_free(board) + _CORNERED * cornered - _ROUGH * rough


@eager("float64(int64, int64)")
def _outlook(after: int, tiles: int) -> float:
    """A slid board's merit, averaged over `tiles` new tiles with the best reply to each."""
    tenths = 0.0
    coming = new_tiles(after)
    while coming:
        board, odds, coming = take_tile(after, coming)
        best = float(_LOCKED)
        for way in range(4):
            slid, points = slide(board, way)
            if slid != board:
                best = max(best, points + (_outlook(slid, tiles - 1) if tiles > 1 else _merit(slid)))
        tenths += best * odds
    return tenths / (10 * count_free(after))


@kernel
def plan(board: int, tiles: int) -> int:
    """The way with the best outlook."""
    chosen, best = -1, 0.0
    for way in range(4):
        after, points = slide(board, way)
        if after == board:
            continue
        merit = points + (_outlook(after, tiles) if tiles else _merit(after))
        if chosen < 0 or merit > best + _TIE:
            chosen, best = way, merit
    return chosen
