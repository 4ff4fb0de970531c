"""Boards for the search's tests: drawn as text, or made up by Hypothesis."""

from hypothesis import settings
from hypothesis import strategies as st

from games.engine import Cells, is_locked

quick = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def board(drawing: str) -> Cells:
    return tuple(0 if tile == "." else int(tile) for tile in drawing.split())


def _boards(tiles: list[int]) -> st.SearchStrategy[Cells]:
    return st.tuples(*[st.sampled_from(tiles)] * 16)


_TILES = [1 << rank for rank in range(1, 16)]

any_boards = st.one_of(_boards([0, 0, 2, 4]), _boards([0, *_TILES])).filter(lambda cells: cells.count(32768) < 2)
crowded_boards = _boards([*_TILES[:9], *_TILES[:9], 0]).filter(lambda cells: not is_locked(cells))

# After Left nothing can merge, whichever tile comes. Up, the only other move, lines up two 64s.
TRAP = board("""
    .   8  16  32
   16  64 128 256
   64 128 256 512
   32   8  16  32
""")

# Sixteen different tiles, which four bits a square cannot tell apart.
EVERY_TILE = tuple(2 << square for square in range(16))
