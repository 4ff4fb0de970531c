"""Learning the risk table, by temporal differences.

Players of every standard play whole games. From boards along the way, the table plays a short stretch as
safely as it knows how, and learns from how that went. All randomness comes from one fixed generator.
"""

from collections.abc import Iterator

import numpy as np

from coach.analysis.risk_table import STEPS, chance
from games.bots import table
from games.bots.compiling import kernel
from games.bots.packed import Integers, slide
from games.bots.planning import plan
from games.bots.shrinking import EARLY_TOTAL, shrunk
from games.bots.table import Weights, entries, orientations, worth
from games.bots.tiles import next_random, with_any_tile
from games.bots.training.self_play import swap_tiles

ROUND_GAMES = 1000
_STRETCH = 40
_DISCOUNT = 0.99
_TRACE = 0.6
# Of 1,000 moves, how many each kind of player plays at random. The last two kinds are Greedy and Planner.
_RANDOM_MOVES = (0, 0, 10, 30, 100, 200, 400, 1000, 10, 10)
_GREEDY = len(_RANDOM_MOVES) - 2


def rounds(weights: Weights, count: int) -> Iterator[int]:
    """Improve `weights` in place, and yield the number of boards that each round learnt from."""
    line, rng = np.zeros(_STRETCH, np.int64), 2048
    for number in range(count):
        rate, boards = 0.2 * (1 - number / count) ** 2 + 0.002, 0
        for game in range(ROUND_GAMES):
            rng, learnt = _learn_from_game(weights, table.load(), line, game % len(_RANDOM_MOVES), rng, rate)
            boards += learnt
        yield boards


@kernel
def _learn_from_game(
    weights: Weights, values: Weights, line: Integers, kind: int, rng: int, rate: float
) -> tuple[int, int]:
    """One game. Stretches start more often from its risky boards, which are the ones that reviews turn on."""
    after, learnt = with_any_tile(0, rng), 0
    while True:
        rng = next_random(rng)
        board = shrunk(with_any_tile(after, rng), EARLY_TOTAL)
        rng = next_random(rng)
        other = _any_slide(board, rng)
        if other == board:
            return rng, learnt
        rng = next_random(rng)
        after = other if rng % 1000 < _RANDOM_MOVES[kind] else _usual_slide(values, board, kind)
        rng = next_random(rng)
        if rng / 2**32 < 0.05 + chance(worth(weights, other)):
            rng = next_random(rng)
            if rng % 8 == 0:
                other, rng = swap_tiles(other, rng)
            length, rng = _play(weights, line, other, rng)
            _learn(weights, line[:length], rate)
            learnt += length


@kernel
def _any_slide(board: int, rng: int) -> int:
    """The board after some open move, or the board itself if it is locked."""
    for turn in range(4):
        after = slide(board, (rng + turn) % 4)[0]
        if after != board:
            break
    return after


@kernel
def _usual_slide(values: Weights, board: int, kind: int) -> int:
    if kind >= _GREEDY:
        return slide(board, plan(board, kind - _GREEDY))[0]
    chosen, best = board, -np.inf
    for way in range(4):
        after, points = slide(board, way)
        value = points / table.STEP + worth(values, after)
        if after != board and value > best:
            chosen, best = after, value
    return chosen


@kernel
def _play(weights: Weights, line: Integers, start: int, rng: int) -> tuple[int, int]:
    """Fill `line` with slid boards, and return how many. Fewer than it holds means a lock."""
    line[0] = start
    for length in range(1, len(line)):
        rng = next_random(rng)
        board, least = with_any_tile(line[length - 1], rng), np.inf
        for way in range(4):
            after = slide(board, way)[0]
            total = np.inf if after == board else worth(weights, after)
            if total < least:
                line[length], least = after, total
        if least == np.inf:
            return length, rng
    return len(line), rng


@kernel
def _learn(weights: Weights, line: Integers, rate: float) -> None:
    """Walk a stretch backwards, moving each board's risk towards what followed it."""
    target = 1.0 if len(line) < _STRETCH else chance(worth(weights, line[-1]))
    for board in line[::-1]:
        risk = chance(worth(weights, board))
        # Log-odds hardly move a risk that is near 0 or 1, so there they take larger steps.
        step = rate * (target - risk) / (risk * (1 - risk) + 0.03) * STEPS / 32
        for turned in orientations(board):
            for entry in entries(weights, turned):
                weights[entry] += step
        target = _DISCOUNT * (_TRACE * target + (1 - _TRACE) * risk)
