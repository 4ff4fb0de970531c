"""New tiles on packed boards: the engine's tile list, and imagined ones."""

from games.bots.compiling import inlined
from games.bots.packed import count_free, free_squares

_WORD = 0xFFFFFFFF


@inlined
def roll(dice: int) -> int:
    """The next state of a 32-bit xorshift generator, which is never 0."""
    dice ^= dice << 13 & _WORD
    dice ^= dice >> 17
    return dice ^ dice << 5 & _WORD


@inlined
def with_any_tile(board: int, dice: int) -> int:
    """The board with a new tile at the game's odds, chosen by one roll."""
    free = free_squares(board)
    for _ in range((dice >> 16) * count_free(board) >> 16):
        free &= free - 1
    return board | (free & -free) * (1 if (dice & 0xFFFF) % 10 else 2)
