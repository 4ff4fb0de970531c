"""Playouts to check the review's by. They have their own tiles, from NumPy's generator, and a more careful player:
unless the board is roomy, it weighs all of its moves against every square and value of the next tile.
"""

from math import sqrt
from typing import NamedTuple

import numba
import numpy as np

from games.bots.late_table import table_for
from games.bots.packed import WAYS, pack, slide
from games.bots.table import STEP, worth

DICE = np.random.default_rng(20261101)


class Result(NamedTuple):
    mean: float
    error: float

    def above(self, other):
        return Result(self.mean - other.mean, sqrt(self.error**2 + other.error**2))


def locks(cells, direction, playouts):
    """The percentage of playouts that lock within 100 moves."""
    return _summary(100 * _play(cells, direction, 100, 10**9, playouts)[0])


def points(cells, direction, moves_left, playouts):
    return _summary(_play(cells, direction, moves_left - 1, moves_left - 1, playouts)[1])


def _summary(outcomes):
    return Result(outcomes.mean(), outcomes.std() / sqrt(len(outcomes)))


def _play(cells, direction, moves, left, playouts):
    after, gained = slide(pack(tuple(cells)), WAYS.index(direction))
    outcomes = np.array([[0] * playouts, [gained] * playouts])
    _play_all(table_for(after), after, left, DICE.random((playouts, moves, 2)), outcomes)
    return outcomes


@numba.njit(_nrt=False)
def _play_all(weights, start, left, draws, outcomes):
    for playout in range(len(draws)):
        after = start
        for move in range(draws.shape[1]):
            board = _with_tile(after, draws[playout, move, 0], draws[playout, move, 1])
            after, gained = _choose(weights, board, left - move - 1)
            outcomes[1, playout] += gained
            if after == board:
                outcomes[0, playout] = 1
                break


@numba.njit(_nrt=False)
def _room(board):
    room = 0
    for shift in range(0, 64, 4):
        room += board >> shift & 15 == 0
    return room


@numba.njit(_nrt=False)
def _with_tile(after, where, what):
    place = int(where * _room(after))
    for shift in range(0, 64, 4):
        place -= after >> shift & 15 == 0
        if place < 0:
            break
    return after | (2 if what < 0.1 else 1) << shift


@numba.njit(_nrt=False)
def _choose(weights, board, left):
    careful = left > 0 and (_room(board) <= 2 or left < 20)
    chosen, best = (board, 0), -np.inf
    for way in range(4):
        after, gained = slide(board, way)
        if after != board:
            value = gained + (_mean_reply(weights, after, left - 1) if careful else _value(weights, after, left))
            if value > best:
                chosen, best = (after, gained), value
    return chosen


@numba.njit(_nrt=False)
def _mean_reply(weights, after, left):
    total = 0.0
    for shift in range(0, 64, 4):
        if after >> shift & 15:
            continue
        for rank, odds in ((1, 0.9), (2, 0.1)):
            board, best = after | rank << shift, 0.0
            for way in range(4):
                slid, gained = slide(board, way)
                if slid != board:
                    best = max(best, gained + _value(weights, slid, left))
            total += odds * best
    return total / _room(after)


@numba.njit(_nrt=False)
def _value(weights, after, left):
    return max(worth(weights, after), 1.0) * STEP * min(left / 60, 1.0) ** 2
