"""The early value table: how many more points a board is worth, between a slide and its new tile.

The worth is a sum of 32 weights: four shapes of five squares, each read in the board's eight orientations.

    x x x x    . . . .    x x x .    . . . .
    x . . .    x x x x    x x . .    x x x .
    . . . .    x . . .    . . . .    x x . .
"""

import lzma
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.bots.compiling import inlined
from games.bots.packed import transposed
from games.bots.prefetching import prefetch

Weights = NDArray[Any]

PATH = Path(__file__).with_name("table.xz")
SHAPE_SIZE = 16**5
SIZE = 4 * SHAPE_SIZE
STEP = 64  # Stored weights are rounded to this many points, to keep the file small.


@inlined
def _mirrored(board: int) -> int:
    board = (board & 0x0F0F0F0F0F0F0F0F) << 4 | board >> 4 & 0x0F0F0F0F0F0F0F0F
    return (board & 0x00FF00FF00FF00FF) << 8 | board >> 8 & 0x00FF00FF00FF00FF


@inlined
def _flipped(board: int) -> int:
    board = (board & 0x0000FFFF0000FFFF) << 16 | board >> 16 & 0x0000FFFF0000FFFF
    return board << 32 | board >> 32 & 0xFFFFFFFF


@inlined
def orientations(board: int) -> tuple[int, ...]:
    a, b = board, transposed(board)
    c, d = _mirrored(a), _mirrored(b)
    return a, b, c, d, _flipped(a), _flipped(b), _flipped(c), _flipped(d)


@inlined
def entries(weights: Weights, board: int) -> tuple[int, int, int, int]:
    """Where the four shapes' weights are, for one orientation. The table's size says if the sixth square counts."""
    size = len(weights) >> 2
    return (
        board & size - 1,
        board >> 16 & size - 1 | size,
        (board & 0xFFF | board >> 4 & 0xFFF000) & size - 1 | 2 * size,
        (board >> 16 & 0xFFF | board >> 20 & 0xFFF000) & size - 1 | 3 * size,
    )


@inlined
def worth(weights: Weights, board: int) -> float:
    total = 0.0
    for turned in orientations(board):
        a, b, c, d = entries(weights, turned)
        total += (weights[a] + weights[b]) + (weights[c] + weights[d])
    return total


@inlined
def fetch(weights: Weights, board: int) -> None:
    """Start fetching a board's weights, so that several boards' arrive together."""
    for turned in orientations(board):
        for entry in entries(weights, turned):
            prefetch(weights, entry)  # type: ignore[call-arg]  # Numba gives the first argument.


def blank() -> Weights:
    return np.zeros(SIZE, np.float32)


def save(weights: Weights, path: Path) -> None:
    """Round to whole steps, and store low bytes apart from high bytes, which compresses better."""
    steps = np.rint(weights / STEP).astype("<i2")
    path.write_bytes(lzma.compress(steps.view(np.uint8).reshape(-1, 2).T.tobytes()))


@cache
def load(path: Path = PATH) -> Weights:
    """The weights, in units of `STEP` points."""
    planes = np.frombuffer(lzma.decompress(path.read_bytes()), np.uint8).reshape(2, SIZE)
    return planes.T.copy().view("<i2").ravel()
