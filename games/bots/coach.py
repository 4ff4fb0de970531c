"""The coach: expectimax over every square and value of the tiles to come, ending on a value table.

It is given a board and the moves left, never a seed. It counts work rather than time, so the same board gets
the same answer on every machine.
"""

import numpy as np

from games.bots import table
from games.bots.compiling import eager, inlined, kernel
from games.bots.late_table import familiar, is_late, table_for
from games.bots.packed import Floats, Integers, count_free, free_squares, slide
from games.bots.risk import lock_risk
from games.bots.shrinking import EARLY_TOTAL, shrunk
from games.bots.table import STEP, Weights, worth

FULL_EFFORT = 450
QUICK_EFFORT = 90
UNLIMITED = 1 << 30
NO_MOVE = -2.0
SURE_LOCK = -1.0

_LATE_EFFORTS = 2  # A board with large tiles gets so many times the effort.
_DEEPEST = 8
_FADE_MOVES = 60
# Between moves that the early table rates nearly alike, the one that leaves more room is easier to follow up.
_ROOM_BONUS = 0.004
_SLOT_BITS = 15
_STAMP, _WORK = 0, 1


class Coach:
    """Holds a transposition table, so each thread needs its own. Without `late_table` it is weaker past 4096."""

    def __init__(self, effort: int = FULL_EFFORT, *, late_table: bool = True) -> None:
        self._effort = effort
        self._uses_late_table = late_table
        self._seen = np.zeros((1 << _SLOT_BITS, 3), np.int64)
        self._counters = np.zeros(2, np.int64)

    def values(self, board: int, moves_left: int = UNLIMITED) -> list[float]:
        """The points to expect from each of `WAYS`, or `NO_MOVE`, or `SURE_LOCK` if another move is not."""
        values = np.empty(4)
        if self._uses_late_table and is_late(board):
            small, weights, effort, room = familiar(board), table_for(board), _LATE_EFFORTS * self._effort, 0.0
        else:
            small, weights, effort, room = shrunk(board, EARLY_TOTAL), table.load(), self._effort, _ROOM_BONUS
        _search(small, moves_left, effort, room, weights, self._seen, self._counters, values)
        if moves_left > 1:
            _rule_out_sure_locks(board, values)
        return list(values.tolist())

    def choose(self, board: int, moves_left: int = UNLIMITED) -> int:
        values = self.values(board, moves_left)
        return values.index(max(values))


@kernel
def _search(
    board: int,
    left: int,
    effort: int,
    room: float,
    weights: Weights,
    seen: Integers,
    counters: Integers,
    values: Floats,
) -> None:
    """Look one tile deeper, again and again, until a pass has examined `effort` boards."""
    for depth in range(2, _DEEPEST + 1):
        counters[_STAMP] += 1
        counters[_WORK] = choices = 0
        for way in range(4):
            after, points = slide(board, way)
            values[way] = NO_MOVE
            if after != board:
                choices += 1
                values[way] = points + _expect(after, depth, left - 1, weights, seen, counters)
                if left > _DEEPEST:
                    values[way] *= 1 + room * count_free(after)
        if counters[_WORK] >= effort or choices < 2:
            break


@kernel
def _rule_out_sure_locks(board: int, values: Floats) -> None:
    sure = open_ways = 0
    for way in range(4):
        if values[way] == NO_MOVE:
            continue
        if lock_risk(slide(board, way)[0], 1) == 1:
            sure |= 1 << way
        else:
            open_ways += 1
    for way in range(4):
        if open_ways and sure >> way & 1:
            values[way] = SURE_LOCK


@inlined
def _leaf(after: int, left: int, weights: Weights) -> float:
    """The table knows only endless games, so its weight fades out as a move limit comes near."""
    fade = min(left, _FADE_MOVES) / _FADE_MOVES
    return max(worth(weights, after), 0.0) * STEP * fade * fade


@eager("float64(int64, int64, int64, int16[::1], int64[:, ::1], int64[::1])")
def _expect(after: int, depth: int, left: int, weights: Weights, seen: Integers, counters: Integers) -> float:
    """The points to expect from a slid board. A 4 is rare, so it uses up two of `depth` and a 2 one."""
    if left == 0:
        return 0.0
    slot = np.int64(np.uint64(after) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - _SLOT_BITS))
    stamp = counters[_STAMP] << 8 | depth << 4 | left & 15
    if seen[slot, 0] == after and seen[slot, 1] == stamp:
        return np.int64(seen[slot, 2]).view(np.float64)
    total = 0.0
    free = free_squares(after)
    while free:
        square = free & -free
        free ^= square
        for rank in (1, 2):
            board = after | square * rank
            best = 0.0
            counters[_WORK] += 1
            for way in range(4):
                slid, points = slide(board, way)
                if slid == board:
                    continue
                if depth <= rank:
                    rest = _leaf(slid, left - 1, weights)
                else:
                    rest = _expect(slid, depth - rank, left - 1, weights, seen, counters)
                best = max(best, points + rest)
            total += best * (0.9 if rank == 1 else 0.1)
    total /= count_free(after)
    seen[slot, 0], seen[slot, 1], seen[slot, 2] = after, stamp, np.float64(total).view(np.int64)
    return total
