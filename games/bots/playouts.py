"""Playing a board out many times, soundly, on imagined tiles.

The player takes the slide that the coach's value table likes best. Where that leaves the board crowded, it first
weighs its two best slides against every square where the next tile may land. That locks nearly as seldom as
searching on every move does, at a small part of the cost.
"""

from games.bots.compiling import inlined, kernel
from games.bots.packed import Integers, count_free, free_squares, slide
from games.bots.table import STEP, Weights, worth
from games.bots.tiles import roll, with_any_tile

_CROWDED = 2
_FADE_MOVES = 60
_LAST_MOVES = 12  # At the end of a Sprint the last merges need a search, however much room there is.


@kernel
def play_out(values: Weights, start: int, moves: int, left: int, playouts: int, dice: int) -> tuple[int, int, int, int]:
    """Play `moves` moves from a slid board, in a run that has `left` to go.

    Returns the number of playouts that locked, the sum of their points, the sum of the squares, and the dice.
    """
    locks = total = squares = 0
    for _ in range(playouts):
        after, score = start, 0
        for move in range(moves):
            dice = roll(dice)
            board = with_any_tile(after, dice)
            after, points = _sound_slide(values, board, left - move - 1)
            score += points
            if after == board:
                locks += 1
                break
        total += score
        squares += score * score
    return locks, total, squares, dice


@kernel
def play_on(values: Weights, start: int, moves: int, left: int, ends: Integers, dice: int) -> None:
    """As `play_out`, but fill `ends` with the board that each playout came to."""
    for playout in range(len(ends)):
        after = start
        for move in range(moves):
            dice = roll(dice)
            board = with_any_tile(after, dice)
            after = _sound_slide(values, board, left - move - 1)[0]
            if after == board:
                break
        ends[playout] = after


@kernel
def _sound_slide(values: Weights, board: int, left: int) -> tuple[int, int]:
    """The slid board and its points, with `left` moves to follow. A locked board comes back as it is."""
    say = _say(left)
    first = second = (board, 0)
    best = next_best = -1e9
    for way in range(4):
        slid = slide(board, way)
        if slid[0] == board:
            continue
        value = slid[1] + say * worth(values, slid[0])
        if value > best:
            first, best, second, next_best = slid, value, first, best
        elif value > next_best:
            second, next_best = slid, value
    if second[0] == board or left == 0 or (count_free(first[0]) > _CROWDED and left > _LAST_MOVES):
        return first
    say = _say(left - 1)
    if second[1] + _outlook(values, second[0], say) > first[1] + _outlook(values, first[0], say):
        return second
    return first


@inlined
def _say(left: int) -> float:
    """The points that one unit of the table stands for. As for the coach, they fade as a move limit nears."""
    return STEP * (min(left, _FADE_MOVES) / _FADE_MOVES) ** 2


@kernel
def _outlook(values: Weights, after: int, say: float) -> float:
    """The value after the next tile. A 4 is rare, and is thought of only where it would fill the board."""
    free = free_squares(after)
    if count_free(after) == 1:
        return 0.9 * _best_value(values, after | free, say) + 0.1 * _best_value(values, after | free * 2, say)
    total = 0.0
    while free:
        square = free & -free
        free ^= square
        total += _best_value(values, after | square, say)
    return total / count_free(after)


@inlined
def _best_value(values: Weights, board: int, say: float) -> float:
    best = 0.0
    for way in range(4):
        after, points = slide(board, way)
        if after != board:
            best = max(best, points + say * max(worth(values, after), 1.0))
    return best
