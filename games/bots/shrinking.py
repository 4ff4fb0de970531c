"""Making a board of very large tiles look like one that a table knows.

A table has learnt little about tiles that its self-play seldom made.
"""

from games.bots.compiling import kernel

# The largest sums of tiles that the tables know well. The risk table knows what the early one does.
EARLY_TOTAL = 14_000
LATE_TOTAL = 17_000
_LOWEST_GAP = 5  # Closing a gap below 32 would invent merges that are only a move or two away.


@kernel
def shrunk(board: int, known_total: int) -> int:
    """The board with every tile above its largest missing value halved, until its total is `known_total` or less.

    Equal tiles stay equal and unequal ones unequal, so the same moves are open.
    """
    while True:
        present = total = top = 0
        for shift in range(0, 64, 4):
            rank = board >> shift & 15
            present |= 1 << rank
            total += 1 << rank
            top = max(top, rank)
        gap = top
        while gap >= _LOWEST_GAP and present >> gap & 1:
            gap -= 1
        if total <= known_total or gap < _LOWEST_GAP:
            return board
        for shift in range(0, 64, 4):
            if board >> shift & 15 > gap:
                board -= 1 << shift
