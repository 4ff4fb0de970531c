"""Learning the late table. It starts from a guess, and the early table plays each game's opening."""

from collections.abc import Iterator

import numpy as np

from games.bots import late_table, table
from games.bots.compiling import kernel
from games.bots.packed import Integers
from games.bots.table import STEP, Weights, worth
from games.bots.tiles import next_random, with_any_tile
from games.bots.training.self_play import blank_drift, blank_line, learn, learn_untidy, play, points_of, swap_tiles

ROUND_MOVES = 10_000_000
_OPENING_MOVES = 1800  # The tiles then add up to nearly 4096.
_ATTEMPTS = 3
_LEAST_BACK, _MOST_BACK = 30, 1500  # Moves.
_LEAST_ERRORS = 30_000  # Points. A weight whose errors add up to less was seldom used, and is not worth storing.


def rounds(weights: Weights, count: int) -> Iterator[float]:
    """Improve `weights` in place, and yield each round's mean score at one move of lookahead."""
    early = table.load().astype(np.float32) * STEP
    drift, line, spare, rng = blank_drift(weights), blank_line(), blank_line(), 2048
    for number in range(count):
        rate = 0.3 * min(1.0, 2.5 * (1 - number / count))
        rng, score = _round(weights, drift, early, line, spare, rng, rate, ROUND_MOVES)
        yield score
    forget_rare(weights, drift[:, 1])


def untrained() -> Weights:
    return late_table.first_guess() * np.float32(STEP)


def forget_rare(weights: Weights, errors: Weights) -> None:
    np.copyto(weights, untrained(), where=errors < _LEAST_ERRORS)


@kernel
def _round(
    weights: Weights, drift: Weights, early: Weights, line: Integers, spare: Integers, rng: int, rate: float, most: int
) -> tuple[int, float]:
    """Games go on from a little before each lock, so that more moves are spent on the boards that decide a game."""
    moves = games = score = 0
    while moves < most:
        rng = next_random(rng)
        end, rng = play(early, line, with_any_tile(0, rng), _OPENING_MOVES, rng)
        games += 1
        start = end - 1
        score += points_of(line[:end])
        for attempt in range(_ATTEMPTS):
            length, rng = play(weights, line[start:], line[start, 0], len(line) - start, rng)
            moves, end = moves + length, start + length
            score += 0 if attempt else points_of(line[start:end])
            if end == len(line):
                learn(weights, drift, line[start:], worth(weights, line[-1, 0]), rate)
                break
            learn(weights, drift, line[start:end], 0.0, rate)
            rng = next_random(rng)
            untidy, rng = swap_tiles(line[start + rng % length, 0], rng)
            rng = learn_untidy(weights, drift, spare, untidy, rng, rate)
            rng = next_random(rng)
            start = max(end - _LEAST_BACK - rng % (_MOST_BACK - _LEAST_BACK), 0)
    return rng, score / games
