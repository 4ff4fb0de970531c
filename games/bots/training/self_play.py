"""Playing a game by a value table alone, and learning from it."""

import numpy as np

from games.bots.compiling import kernel
from games.bots.packed import Integers, slide
from games.bots.shrinking import shrunk
from games.bots.table import SIZE, Weights, entries, fetch, orientations, worth
from games.bots.tiles import next_random, with_any_tile

_UNTIDY_MOVES = 100
_HALVED_TILE = 16384  # For the late table it turns back into an 8192, and the game goes round again.
_LONGEST_GAME = 40_000
_TRACE = 0.5  # How much of a board's target comes from later targets rather than from the next estimate.


def blank_line() -> Integers:
    return np.zeros((_LONGEST_GAME, 2), np.int64)


def blank_drift(weights: Weights) -> Weights:
    return np.zeros((len(weights), 2), np.float32)


@kernel
def learn_untidy(weights: Weights, drift: Weights, line: Integers, start: int, rng: int, rate: float) -> int:
    """Learn from a short game. People reach untidy boards that the coach never would, and a review judges those too."""
    length, rng = play(weights, line, start, _UNTIDY_MOVES, rng)
    rest = worth(weights, line[length - 1, 0]) if length == _UNTIDY_MOVES else 0.0
    learn(weights, drift, line[:length], rest, rate)
    return rng


@kernel
def points_of(line: Integers) -> int:
    points = 0
    for move in range(len(line)):
        points += line[move, 1]
    return points


@kernel
def swap_tiles(board: int, rng: int) -> tuple[int, int]:
    rng = next_random(rng)
    for _ in range(1 + rng % 8):
        rng = next_random(rng)
        one, other = rng & 60, rng >> 8 & 60
        swap = (board >> one ^ board >> other) & 15
        board ^= swap << one ^ swap << other
    return board, rng


@kernel
def play(weights: Weights, line: Integers, board: int, limit: int, rng: int) -> tuple[int, int]:
    """Fill `line` with each slid board and the points that it took to get there; return how many."""
    line[0, 0], line[0, 1] = board, 0
    for length in range(1, limit):
        rng = next_random(rng)
        board = with_any_tile(line[length - 1, 0], rng)
        for way in range(4):
            after = slide(board, way)[0]
            if after != board:
                fetch(weights, after)
        best = -np.inf
        for way in range(4):
            after, points = slide(board, way)
            if after == board:
                continue
            if points >= _HALVED_TILE and len(weights) > SIZE:
                after = shrunk(after, _HALVED_TILE)
            value = points + worth(weights, after)
            if value > best:
                best = value
                line[length, 0], line[length, 1] = after, points
        if best == -np.inf:
            return length, rng
    return limit, rng


@kernel
def learn(weights: Weights, drift: Weights, line: Integers, target: float, rate: float) -> None:
    """Walk a game backwards, moving each board's worth towards what followed it.

    `drift` holds each weight's sum of errors and sum of their sizes. A weight whose errors cancel out has
    settled, and learns more slowly (temporal coherence).
    """
    for move in range(len(line) - 1, -1, -1):
        board, points = line[move, 0], line[move, 1]
        fetch(weights, line[max(move - 2, 0), 0])
        fetch(drift, line[max(move - 2, 0), 0])
        error = target - worth(weights, board)
        for turned in orientations(board):
            for entry in entries(weights, turned):
                signed, size = drift[entry, 0], drift[entry, 1]
                weights[entry] += rate * error / 32 * (abs(signed) / size if size else 1.0)
                drift[entry, 0], drift[entry, 1] = signed + error, size + abs(error)
        target = points + _TRACE * target + (1 - _TRACE) * worth(weights, board)
