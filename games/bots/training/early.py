"""Learning the early table, from nothing."""

from collections.abc import Iterator

import numpy as np

from games.bots import table
from games.bots.compiling import kernel
from games.bots.packed import Integers
from games.bots.table import Weights
from games.bots.tiles import next_random, with_any_tile
from games.bots.training.self_play import blank_drift, blank_line, learn, learn_untidy, play, points_of, swap_tiles

ROUND_GAMES = 1000
_SHUFFLED_GAMES = 6


def rounds(weights: Weights, count: int) -> Iterator[float]:
    """Improve `weights` in place, and yield each round's mean score at one move of lookahead."""
    drift, line, starts, rng = blank_drift(weights), blank_line(), np.zeros(_SHUFFLED_GAMES, np.int64), 2048
    for number in range(count):
        rate = min(1.0, 2 * (1 - number / count))
        rng, score = _round(weights, drift, line, starts, rng, rate)
        yield score


def untrained() -> Weights:
    return table.blank()


@kernel
def _round(
    weights: Weights, drift: Weights, line: Integers, starts: Integers, rng: int, rate: float
) -> tuple[int, float]:
    """Whole games, each followed by short ones from its own boards with some tiles swapped."""
    score = 0
    for _ in range(ROUND_GAMES):
        rng = next_random(rng)
        length, rng = play(weights, line, with_any_tile(0, rng), len(line), rng)
        score += points_of(line[:length])
        learn(weights, drift, line[:length], 0.0, rate)
        for n in range(len(starts)):
            rng = next_random(rng)
            starts[n], rng = swap_tiles(line[rng % min(length, 200 << n), 0], rng)
        for start in starts:
            rng = learn_untidy(weights, drift, line, start, rng, rate)
    return rng, score / ROUND_GAMES
