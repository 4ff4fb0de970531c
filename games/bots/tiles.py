"""New tiles on packed boards: each in turn for a search, and at random for playouts and training."""

from games.bots.compiling import inlined
from games.bots.packed import count_free, free_squares

_WORD = 0xFFFFFFFF


@inlined
def new_tiles(after: int) -> int:
    """Every tile that could come next, as one bit each: a 2 and a 4 on each free square."""
    return free_squares(after) * 3


@inlined
def take_tile(after: int, tiles: int) -> tuple[int, int, int]:
    """The board with the first of `new_tiles`, the odds in tenths of that tile's value, and the other tiles."""
    tile = tiles & -tiles
    return after | tile, 9 if tile & 0x1111111111111111 else 1, tiles ^ tile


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
