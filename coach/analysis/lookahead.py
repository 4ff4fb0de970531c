"""What the next moves can make of a slid board: exactly for a few moves, and by playouts for more."""

from statistics import fmean

from coach.analysis.playouts import play_out
from games.bots.compiling import eager, kernel
from games.bots.packed import Integers, count_free, slide
from games.bots.tiles import new_tiles, take_tile

_PLAYOUTS = 250


def ends_of(after: int, moves: int, left: int) -> Integers:
    """The boards that sound play comes to, `moves` moves on."""
    return play_out(after, moves, left, _PLAYOUTS, 2048).ends


def making_share(ends: Integers, rank: int, weight: int) -> float:
    """The share of boards whose `weight_from` is above `weight`."""
    return fmean(weight_from(board, rank) > weight for board in ends.tolist())


@kernel
def weight_from(board: int, rank: int) -> int:
    """The sum of the tiles of that rank or higher. Only making a new tile of that rank adds to it."""
    total = 0
    for shift in range(0, 64, 4):
        if board >> shift & 15 >= rank:
            total += 1 << (board >> shift & 15)
    return total


@eager("float64(int64, int64, int64, int64)")
def making_chance(after: int, rank: int, weight: int, moves: int) -> float:
    """The chance of raising `weight_from` above `weight` within `moves` moves, by play that aims at nothing else."""
    if weight_from(after, rank) > weight:
        return 1.0
    if moves == 0:
        return 0.0
    tenths = 0.0
    coming = new_tiles(after)
    while coming:
        board, odds, coming = take_tile(after, coming)
        best = 0.0
        for way in range(4):
            slid = slide(board, way)[0]
            if slid != board and best < 1:
                best = max(best, making_chance(slid, rank, weight, moves - 1))
        tenths += best * odds
    return tenths / (10 * count_free(after))


@eager("float64(int64, int64)")
def room_after(after: int, moves: int) -> float:
    """The free squares to expect after `moves` more moves, by play that aims at nothing else."""
    if moves == 0:
        return count_free(after)
    tenths = 0.0
    coming = new_tiles(after)
    while coming:
        board, odds, coming = take_tile(after, coming)
        best = 0.0
        for way in range(4):
            slid = slide(board, way)[0]
            if slid != board:
                best = max(best, room_after(slid, moves - 1))
        tenths += best * odds
    return tenths / (10 * count_free(after))
