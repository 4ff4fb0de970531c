"""The value table for boards with a 4096 or more. Its shapes are the early table's, each with a sixth square.

    x x x x    . . . .    x x x .    . . . .
    x x . .    x x x x    x x x .    x x x .
    . . . .    x x . .    . . . .    x x x .

It learns nothing above 8192: a board with larger tiles is first halved to look like one with an 8192.

It takes 134 MB of memory, so it is loaded only when a board needs it. Most of its weights belong to tiles that play
never brings together, and stay as `first_guess` has them. The file holds only how the others differ.
"""

from functools import cache, reduce
from pathlib import Path

import numpy as np

from games.bots import table
from games.bots.compiling import kernel
from games.bots.packed import row_ranks
from games.bots.shrinking import EARLY_TOTAL, LATE_TOTAL, shrunk
from games.bots.table import STEP, Weights

PATH = Path(__file__).with_name("late_table.npz")
_FIRST_RANK = 12
_PARTS = 64  # The file is unpacked a part at a time, to save memory.


@kernel
def is_late(board: int) -> bool:
    top = 0
    for shift in range(0, 64, 4):
        top = max(top, board >> shift & 15)
    return top >= _FIRST_RANK


def table_for(board: int) -> Weights:
    return load() if is_late(board) else table.load()


def familiar(board: int) -> int:
    """The board with its large tiles halved, as far as its table needs."""
    return shrunk(board, LATE_TOTAL if is_late(board) else EARLY_TOTAL)


def first_guess() -> Weights:
    """The table before training, in units of `STEP`: the early one, with two corrections for large tiles."""
    early = table.load().reshape(4, *(16,) * 5)
    # It seldom saw 8192, and would refuse merges that lead to the unknown. So it may use what it knows of 4096.
    ranks = np.arange(16)
    halved = early[np.ix_(np.arange(4), *[ranks - (ranks >= 9)] * 5)]
    has_8192 = reduce(np.logical_or, np.meshgrid(*[ranks == 13] * 5, sparse=True))
    guess = np.where(has_8192, np.maximum(early, halved), early)
    # It scatters large tiles, which play never unlearns. The first two shapes hold a whole row.
    guess[:2] -= _row_disorder().reshape((16,) * 4)
    return np.tile(guess.reshape(4, -1), 16).ravel()


def _row_disorder() -> Weights:
    """How far each row is from only rising or only falling."""
    rises = np.diff(1 << row_ranks() & ~1)
    disorder: Weights = np.minimum(rises.clip(0).sum(axis=1), (-rises).clip(0).sum(axis=1))
    return np.rint(disorder / STEP).astype(np.int16)


def save(weights: Weights, path: Path) -> None:
    """Round to whole steps, and store low bytes apart from high bytes, which compresses better."""
    changes = (np.rint(weights / STEP) - first_guess()).astype("<i2")
    planes = changes[changes != 0].view(np.uint8).reshape(-1, 2).T.copy()
    with path.open("wb") as file:
        np.savez_compressed(file, changed=np.packbits(changes != 0), changes=planes)


@cache
def load(path: Path = PATH) -> Weights:
    """The weights, in units of `STEP` points."""
    with np.load(path) as stored:
        changed, changes = stored["changed"], stored["changes"].T.copy().view("<i2").ravel()
    weights = first_guess()
    for part, bits in zip(np.split(weights, _PARTS), np.split(changed, _PARTS), strict=True):
        places = np.flatnonzero(np.unpackbits(bits).view(bool))
        part[places] += changes[: len(places)]
        changes = changes[len(places) :]
    _read_larger_tiles_as_8192(weights)
    return weights


def _read_larger_tiles_as_8192(weights: Weights) -> None:
    """Training halves each 16384 as it is made, so a search that makes one must see it in the same way."""
    for square in range(6):
        by_rank = weights.reshape(-1, 16, 16**square)
        for rank in (14, 15):
            by_rank[:, rank] = by_rank[:, 13].copy()
