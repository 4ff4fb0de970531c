"""The search for Par: a beam search, and the only one that knows the tiles to come."""

import numpy as np

from games.bots.compiling import kernel
from games.bots.packed import WAYS, Integers, free_squares, pack, slide
from games.engine import SPRINT_MOVES, opening, tile_order, tile_value

WIDTH = 1000


def best_line(seed: int, width: int = WIDTH) -> tuple[int, str]:
    """The score and moves of the best Sprint found by keeping the `width` best boards after each move."""
    boards, scores = np.array([pack(opening(seed, 4).cells)]), np.zeros(1, np.int64)
    steps: list[Integers] = []
    best = (0, 0)
    for number in range(1, SPRINT_MOVES + 1):
        boards, scores, step = _advance(boards, scores, seed, number + 1, width)
        if not len(boards):
            break
        steps.append(step)
        best = max(best, (int(scores[0]), number))
    return best[0], _trace(steps[: best[1]])


def _advance(boards: Integers, scores: Integers, seed: int, tile: int, width: int) -> tuple[Integers, ...]:
    """The next beam, best first: boards, scores, and steps (4 × the earlier board's place + the way)."""
    found = np.empty((3, 4 * len(boards)), np.int64)
    order = np.array(tile_order(seed, tile, 16))
    count = _expand(boards, scores, order, tile_value(seed, tile) // 2, found)
    # At a given move, equal boards have equal scores, so one way of reaching each is enough.
    distinct = np.unique(found[0, :count], return_index=True)[1]
    kept = distinct[np.argsort(-found[1, distinct], kind="stable")[:width]]
    return found[0, kept], found[1, kept], found[2, kept]


@kernel
def _expand(boards: Integers, scores: Integers, order: Integers, rank: int, found: Integers) -> int:
    count = 0
    for step in range(4 * len(boards)):
        after, points = slide(boards[step // 4], step % 4)
        if after == boards[step // 4]:
            continue
        free = free_squares(after)
        for square in order:
            if free >> 4 * square & 1:
                found[0, count] = after | rank << 4 * square
                break
        found[1, count], found[2, count] = scores[step // 4] + points, step
        count += 1
    return count


def _trace(steps: list[Integers]) -> str:
    """The moves that lead to the first board of the last beam."""
    moves, place = [], 0
    for step in reversed(steps):
        place, way = divmod(int(step[place]), 4)
        moves.append(WAYS[way])
    return "".join(reversed(moves))
