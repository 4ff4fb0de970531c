"""Random new tiles on packed boards, for playouts and training."""

from games.bots.compiling import inlined
from games.bots.packed import count_free, free_squares

_WORD = 0xFFFFFFFF


@inlined
def next_random(rng: int) -> int:
    """The next state of a 32-bit xorshift generator, which is never 0."""
    rng ^= rng << 13 & _WORD
    rng ^= rng >> 17
    return rng ^ rng << 5 & _WORD


@inlined
def with_any_tile(board: int, rng: int) -> int:
    """The board with a new tile at the game's odds, chosen by one random number."""
    free = free_squares(board)
    for _ in range((rng >> 16) * count_free(board) >> 16):
        free &= free - 1
    return board | (free & -free) * (1 if (rng & 0xFFFF) % 10 else 2)
