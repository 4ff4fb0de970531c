"""Playing a board out many times, with sound moves and random tiles.

The player takes the slide that the coach's value table likes best. Where that leaves the board crowded, it first
weighs every slide against each square where the next tile may land. That locks nearly as seldom as searching on
every move does, at a small part of the cost.
"""

from typing import NamedTuple

import numpy as np

from coach.analysis import risk_table
from coach.analysis.risk_table import chance
from coach.reports.records import LOCK_MOVES
from games.bots.compiling import eager, inlined, kernel
from games.bots.late_table import table_for
from games.bots.packed import Integers, count_free, free_squares, slide
from games.bots.shrinking import EARLY_TOTAL, shrunk
from games.bots.table import STEP, Weights, worth
from games.bots.tiles import next_random, with_any_tile

_CROWDED = 2  # Free squares.
_FIRST_MOVES = 10  # These decide whether a crowded board recovers, so one more free square still counts as crowded.
_FADE_MOVES = 60
_LAST_MOVES = 12  # At the end of a Sprint the last merges need a search, however much room there is.
_ROOMY, _NEGLIGIBLE = 4, 0.01  # Free squares and risk at which a board is out of danger.


class Outcomes(NamedTuple):
    """The boards that playouts came to, how many locked, and the sums of their points and of the squares."""

    ends: Integers
    locks: int
    total: int
    squares: int
    rng: int


@inlined
def _table_scale(left: int) -> float:
    """The points that one unit of the table stands for. As for the coach, they fade as a move limit nears."""
    return STEP * (min(left, _FADE_MOVES) / _FADE_MOVES) ** 2


@kernel
def _best_value(values: Weights, board: int, scale: float) -> float:
    best = 0.0
    for way in range(4):
        after, points = slide(board, way)
        if after != board:
            best = max(best, points + scale * max(worth(values, after), 1.0))
    return best


@kernel
def _outlook(values: Weights, after: int, scale: float) -> float:
    """The value after the next tile. A 4 is rare, and is considered only where the board is crowded."""
    total, free = 0.0, free_squares(after)
    while free:
        square = free & -free
        free ^= square
        value = _best_value(values, after | square, scale)
        if count_free(after) <= _CROWDED:
            value = 0.9 * value + 0.1 * _best_value(values, after | square * 2, scale)
        total += value
    return total / count_free(after)


@kernel
def _searched_slide(values: Weights, board: int, scale: float) -> tuple[int, int]:
    chosen, best = (board, 0), -np.inf
    for way in range(4):
        after, points = slide(board, way)
        if after != board:
            value = points + _outlook(values, after, scale)
            if value > best:
                chosen, best = (after, points), value
    return chosen


@kernel
def _sound_slide(values: Weights, board: int, left: int, crowded: int) -> tuple[int, int]:
    """The slid board and its points, with `left` moves to follow. A locked board comes back as it is."""
    chosen, best, choices = (board, 0), -np.inf, 0
    for way in range(4):
        after, points = slide(board, way)
        if after != board:
            choices += 1
            value = points + _table_scale(left) * worth(values, after)
            if value > best:
                chosen, best = (after, points), value
    if choices < 2 or left == 0 or (count_free(chosen[0]) > crowded and left > _LAST_MOVES):
        return chosen
    return _searched_slide(values, board, _table_scale(left - 1))


@inlined
def _is_safe(risks: Weights, after: int, moves: int) -> bool:
    if count_free(after) < _ROOMY:
        return False
    return chance(worth(risks, shrunk(after, EARLY_TOTAL))) * moves / LOCK_MOVES < _NEGLIGIBLE


@eager("UniTuple(int64, 4)(int16[::1], int8[::1], int64, int64, int64, int64[::1], int64, boolean)")
def _play_out(
    values: Weights, risks: Weights, start: int, moves: int, left: int, ends: Integers, rng: int, until_safe: bool
) -> tuple[int, ...]:
    locks = total = squares = 0
    for playout in range(len(ends)):
        after, score = start, 0
        for move in range(moves):
            rng = next_random(rng)
            board = with_any_tile(after, rng)
            after, points = _sound_slide(values, board, left - move - 1, _CROWDED + (move < _FIRST_MOVES))
            score += points
            locks += after == board
            if after == board or (until_safe and _is_safe(risks, after, moves - move)):
                break
        ends[playout] = after
        total += score
        squares += score * score
    return locks, total, squares, rng


def play_out(start: int, moves: int, left: int, playouts: int, rng: int, *, until_safe: bool = False) -> Outcomes:
    """Play `moves` moves from a slid board, in a run that has `left` to go.

    Where only locks are counted, `until_safe` saves most of the work by ending a playout that is out of danger.
    """
    ends = np.empty(playouts, np.int64)
    return Outcomes(ends, *_play_out(table_for(start), risk_table.load(), start, moves, left, ends, rng, until_safe))
