"""Making a board of very large tiles look like one that the value table knows.

Self-play without search seldom gets far past 8192, so the table has learnt little about what lies beyond.
"""

from games.bots.compiling import kernel

_KNOWN_TOTAL = 14_000
_LOWEST_GAP = 5  # Closing a gap below 32 would invent merges that are only a move or two away.


@kernel
def shrunk(board: int) -> int:
    """The board with every tile above its largest missing value halved, until its total is one that the table knows.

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
        if total <= _KNOWN_TOTAL or gap < _LOWEST_GAP:
            return board
        for shift in range(0, 64, 4):
            if board >> shift & 15 > gap:
                board -= 1 << shift
