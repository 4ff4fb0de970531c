"""Learning the value table from self-play, by temporal differences.

All randomness comes from one fixed generator and none from a seed's tile list, so the result is repeatable and
is independent of the games that the coach is measured on.
"""

from collections.abc import Iterator

import numpy as np

from games.bots import table
from games.bots.compiling import kernel
from games.bots.packed import Integers, slide
from games.bots.table import Weights, entries, fetch, orientations, worth
from games.bots.tiles import next_random, with_any_tile

ROUND_GAMES = 1000
LATE_ROUND_MOVES = 10_000_000
_OPENING_MOVES = 1800
_ATTEMPTS = 3
_LATE_SHUFFLED_GAMES = 3
_SHUFFLED_GAMES = 6
_SHUFFLED_MOVES = 100
_LONGEST_GAME = 40_000
_TRACE = 0.5  # How much of a board's target comes from later targets rather than from the next estimate.


def rounds(weights: Weights, count: int) -> Iterator[float]:
    """Improve `weights` in place, and yield each round's mean score at one move of lookahead."""
    drift = np.zeros((table.SIZE, 2), np.float32)
    line = np.zeros((_LONGEST_GAME, 2), np.int64)
    starts = np.zeros(_SHUFFLED_GAMES, np.int64)
    rng = 2048
    for number in range(count):
        rate = min(1.0, 2 * (1 - number / count))
        rng, score = _round(weights, drift, line, starts, rng, rate)
        yield score


@kernel
def _round(
    weights: Weights, drift: Weights, line: Integers, starts: Integers, rng: int, rate: float
) -> tuple[int, float]:
    """Whole games, each followed by short ones from its own boards with some tiles swapped.

    People reach untidy boards that the coach never would, and a review has to judge those too.
    """
    score = 0
    for _ in range(ROUND_GAMES):
        rng = next_random(rng)
        length, rng = _play(weights, line, with_any_tile(0, rng), len(line), rng)
        score += _points(line[:length])
        _learn(weights, drift, line[:length], 0.0, rate)
        for n in range(_SHUFFLED_GAMES):
            rng = next_random(rng)
            starts[n], rng = swap_tiles(line[rng % min(length, 200 << n), 0], rng)
        rng = _learn_shuffled(weights, drift, line, starts, rng, rate)
    return rng, score / ROUND_GAMES


def late_rounds(weights: Weights, drift: Weights, early: Weights, count: int) -> Iterator[float]:
    """Likewise for the late table, in games that the `early` one opens."""
    line = np.zeros((_LONGEST_GAME, 2), np.int64)
    starts = np.zeros(_LATE_SHUFFLED_GAMES, np.int64)
    rng = 2048
    for number in range(count):
        rate = min(0.5, 1 - number / count)
        rng, score = _late_round(weights, drift, early, line, starts, rng, rate)
        yield score


@kernel
def _late_round(
    weights: Weights, drift: Weights, early: Weights, line: Integers, starts: Integers, rng: int, rate: float
) -> tuple[int, float]:
    """Each game is played again from its middle, and again from that one's, since few get to the largest tiles."""
    moves = games = score = 0
    while moves < LATE_ROUND_MOVES:
        rng = next_random(rng)
        length, rng = _play(early, line, with_any_tile(0, rng), _OPENING_MOVES, rng)
        games += 1
        score += _points(line[:length])
        start = line[length - 1, 0]
        for attempt in range(_ATTEMPTS):
            length, rng = _play(weights, line, start, len(line), rng)
            moves += length
            score += 0 if attempt else _points(line[:length])
            start = line[length // 2, 0]
            _learn(weights, drift, line[:length], 0.0, rate)
            for n in range(len(starts)):
                rng = next_random(rng)
                starts[n], rng = swap_tiles(line[rng % length, 0], rng)
            rng = _learn_shuffled(weights, drift, line, starts, rng, rate)
    return rng, score / games


@kernel
def _learn_shuffled(weights: Weights, drift: Weights, line: Integers, starts: Integers, rng: int, rate: float) -> int:
    for start in starts:
        length, rng = _play(weights, line, start, _SHUFFLED_MOVES, rng)
        rest = worth(weights, line[length - 1, 0]) if length == _SHUFFLED_MOVES else 0.0
        _learn(weights, drift, line[:length], rest, rate)
    return rng


@kernel
def _points(line: Integers) -> int:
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
def _play(weights: Weights, line: Integers, board: int, limit: int, rng: int) -> tuple[int, int]:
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
            value = points + worth(weights, after)
            if value > best:
                best = value
                line[length, 0], line[length, 1] = after, points
        if best == -np.inf:
            return length, rng
    return limit, rng


@kernel
def _learn(weights: Weights, drift: Weights, line: Integers, target: float, rate: float) -> None:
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
