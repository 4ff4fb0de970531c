"""A 4×4 board in one integer, and slides by table.

Square `n` is bits `4n` to `4n + 3` and holds its tile's rank: 0 for free, 1 for a 2, 15 for 32,768. The
integer is signed, because Numba turns arithmetic that mixes signed and unsigned into floats.
"""

import numpy as np
from numpy.typing import NDArray

from games.bots.compiling import inlined
from games.engine import Cells

WAYS = "DLRU"  # Kernels number the directions in this order, which is also the order that breaks ties.
LARGEST_TILE = 32768

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

_RANKS = {0: 0} | {1 << rank: rank for rank in range(1, 16)}


class CannotPack(ValueError):
    """The search cannot represent a board; the message says why."""


def pack(cells: Cells) -> int:
    """The board as it is, or with its largest tiles halved if it has 65,536 or two tiles that would make it."""
    if len(cells) != 16:
        raise CannotPack("The search plays only on a 4×4 board.")
    while max(cells) > LARGEST_TILE or cells.count(LARGEST_TILE) > 1:
        cells = _halved(cells)
    board = 0
    for tile in reversed(cells):
        board = board << 4 | _RANKS[tile]
    return board - (board >> 63 << 64)


def _halved(cells: Cells) -> Cells:
    """Halve the tiles above the largest missing value. Unequal tiles stay unequal, so the same moves are open."""
    missing = [1 << rank for rank in range(1, max(cells).bit_length()) if 1 << rank not in cells]
    if not missing:
        raise CannotPack("The board has more different tiles than the search can tell apart.")
    return tuple(tile // 2 if tile > missing[-1] else tile for tile in cells)


def unpack(board: int) -> Cells:
    return tuple(1 << (board >> shift & 15) & ~1 for shift in range(0, 64, 4))


def row_ranks() -> Integers:
    """The four ranks of each of the 65,536 rows."""
    return np.arange(1 << 16)[:, None] >> np.arange(0, 16, 4) & 15


def _row_tables() -> tuple[NDArray[np.int16], NDArray[np.int16], NDArray[np.int32]]:
    """For each row: the row after Left, the row after Right, and the points of either."""
    ranks, shifts = row_ranks(), np.arange(0, 16, 4)
    mirrored = (ranks[:, ::-1] << shifts).sum(axis=1)
    ranks = np.take_along_axis(ranks, np.argsort(ranks == 0, axis=1, kind="stable"), axis=1)
    points = np.zeros(1 << 16, np.int32)
    for n in range(3):
        pair = (ranks[:, n] == ranks[:, n + 1]) & (ranks[:, n] > 0) & (ranks[:, n] < 15)
        ranks[pair, n] += 1
        points[pair] += 1 << ranks[pair, n]
        ranks[pair, n + 1 : 3] = ranks[pair, n + 2 :]
        ranks[pair, 3] = 0
    left = (ranks << shifts).sum(axis=1)
    return left.astype(np.int16), mirrored[left[mirrored]].astype(np.int16), points


_LEFT, _RIGHT, _POINTS = _row_tables()


@inlined
def transposed(board: int) -> int:
    swap = (board ^ board >> 12) & 0x0000F0F00000F0F0
    board ^= swap | swap << 12
    swap = (board ^ board >> 24) & 0x00000000FF00FF00
    return board ^ (swap | swap << 24)


@inlined
def slide(board: int, way: int) -> tuple[int, int]:
    """The board after sliding towards `WAYS[way]`, before any new tile, and the points."""
    vertical = way == 0 or way == 3
    rows = transposed(board) if vertical else board
    after = points = 0
    for shift in (0, 16, 32, 48):
        row = rows >> shift & 0xFFFF
        after |= ((_LEFT[row] if way & 1 else _RIGHT[row]) & 0xFFFF) << shift
        points += _POINTS[row]
    return transposed(after) if vertical else after, points


@inlined
def free_squares(board: int) -> int:
    """The lowest bit of each free square. That bit times a rank is the tile to add to the board."""
    taken = board | board >> 2
    return ~(taken | taken >> 1) & 0x1111111111111111


@inlined
def count_free(board: int) -> int:
    free = free_squares(board)
    free += free >> 32
    free += free >> 16
    free += free >> 8
    return (free & 15) + (free >> 4 & 15)
