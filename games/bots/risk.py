"""How near a board is to locking."""

from games.bots.compiling import eager, kernel
from games.bots.packed import count_free, slide
from games.bots.tiles import new_tiles, next_random, take_tile, with_any_tile

DANGER_MOVES = 15
EXACT_TILES = 5  # The furthest that a lock is worked out exactly.
_PLAYOUTS = 200


@eager("float64(int64, int64)")
def lock_risk(after: int, tiles: int) -> float:
    """The exact chance that a slid board locks within `tiles` new tiles, with the safest reply to each."""
    squares = count_free(after)
    if squares > tiles:
        return 0.0
    tenths = 0.0
    coming = new_tiles(after)
    while coming:
        board, odds, coming = take_tile(after, coming)
        least = 1.0
        for way in range(4):
            slid = slide(board, way)[0]
            if slid != board and least > 0:
                least = min(least, lock_risk(slid, tiles - 1))
        tenths += least * odds
    return tenths / (10 * squares)


@kernel
def least_board_risk(board: int, moves_left: int) -> float:
    """The exact chance of an early lock after a board's safest move. No estimate may be lower."""
    least = 1.0
    for way in range(4):
        after = slide(board, way)[0]
        if after != board and least > 0:
            least = min(least, lock_risk(after, min(EXACT_TILES, moves_left - 1)))
    return least


@kernel
def danger(start: int, moves: int) -> int:
    """The percentage of playouts from a board in which `moves` moves at random lock it."""
    if count_free(start) > moves:
        return 0
    locked = 0
    rng = 2048
    for _ in range(_PLAYOUTS):
        board = start
        for move in range(moves + 1):
            choices, chosen = 0, board
            for way in range(4):
                after = slide(board, way)[0]
                rng = next_random(rng)
                choices += after != board
                if after != board and rng * choices >> 32 == 0:
                    chosen = after
            locked += choices == 0
            if choices == 0 or count_free(chosen) > moves - move:
                break
            rng = next_random(rng)
            board = with_any_tile(chosen, rng)
    return (100 * locked + _PLAYOUTS // 2) // _PLAYOUTS
