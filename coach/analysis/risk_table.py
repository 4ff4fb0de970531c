"""The risk table: how likely a slid board is to lock before long.

It has the value table's shapes, but its weights add up to log-odds. "Before long" is 100 moves on average: a lock
counts 1% less for each move that it takes. It only picks what to play out; the figures of a review come from playouts.
"""

import lzma
from functools import cache
from math import exp
from pathlib import Path

import numpy as np

from games.bots.compiling import inlined
from games.bots.table import Weights

PATH = Path(__file__).with_name("risk_table.xz")
STEPS = 32  # Stored weights count 32nds, so that each fits in a byte.
EMPTY_ODDS = -2.0  # The log-odds of a board of which the table has learnt nothing.


@inlined
def chance(total: float) -> float:
    """The risk, from 0 to 1, that a sum of weights stands for."""
    return 1 / (1 + exp(-EMPTY_ODDS - total / STEPS))


def save(weights: Weights, path: Path) -> None:
    path.write_bytes(lzma.compress(np.rint(weights).clip(-127, 127).astype(np.int8).tobytes()))


@cache
def load(path: Path = PATH) -> Weights:
    return np.frombuffer(lzma.decompress(path.read_bytes()), np.int8).copy()
