"""The tile list of record format 1. Stored runs depend on every bit of it, so it never changes.

A tile needs one draw for its value and one for each square. The draws of a block of tiles sit side by side
in the 64-bit lanes of one long integer, so that one pass of `_mix` makes them all, many times faster than
a loop would.
"""

from collections.abc import Iterable
from functools import lru_cache
from struct import Struct

from games.engine.board import Cells

_STEP = 0x9E3779B9
_WORD = 0xFFFFFFFF
_DRAWS = 26
_BLOCK = 32
_LANE_BYTES = 8


def _lanes(words: Iterable[int]) -> int:
    return sum((word & _WORD) << 8 * _LANE_BYTES * lane for lane, word in enumerate(words))


_TILE_ONES, _TILE_NUMBERS = _lanes([1] * _BLOCK), _lanes(range(_BLOCK))
_TILE_MASK = _WORD * _TILE_ONES
_DRAW_STEPS = _lanes([k * _STEP for k in range(_DRAWS)] * _BLOCK)
_DRAW_MASK = _lanes([_WORD] * _DRAWS * _BLOCK)
_SPLIT_TILES = Struct(f"{_LANE_BYTES}s" * _BLOCK)
_ONE_TILE = Struct("<" + "I4x" * _DRAWS)


def _mix(x: int, mask: int) -> int:
    x = ((x ^ x >> 16) & mask) * 0x7FEB352D & mask
    x = ((x ^ x >> 15) & mask) * 0x846CA68B & mask
    return (x ^ x >> 16) & mask


@lru_cache(maxsize=256)
def _block(seed: int, block: int) -> bytes:
    numbers = (block * _BLOCK + _STEP) * _TILE_ONES + _TILE_NUMBERS & _TILE_MASK
    bases = _mix(_mix(seed, _WORD) * _TILE_ONES ^ _mix(numbers, _TILE_MASK), _TILE_MASK)
    spread = b"".join([base * _DRAWS for base in _SPLIT_TILES.unpack(bases.to_bytes(_SPLIT_TILES.size, "little"))])
    draws = _mix(int.from_bytes(spread, "little") + _DRAW_STEPS & _DRAW_MASK, _DRAW_MASK)
    return draws.to_bytes(len(spread), "little")


def _draws(seed: int, n: int) -> tuple[int, ...]:
    return _ONE_TILE.unpack_from(_block(seed, n // _BLOCK), n % _BLOCK * _ONE_TILE.size)


def _value(draw: int) -> int:
    return 2 if draw % 10 else 4


def tile_value(seed: int, n: int) -> int:
    return _value(_draws(seed, n)[0])


def tile_order(seed: int, n: int, squares: int) -> list[int]:
    """The squares in the order that tile `n` prefers them."""
    return sorted(range(squares), key=_draws(seed, n)[1:].__getitem__)


def place(cells: Cells, seed: int, n: int) -> Cells:
    """The board with tile `n` on the free square that it ranks best."""
    draws = _draws(seed, n)
    smallest = _WORD + 1
    for k, tile in enumerate(cells, 1):
        if not tile and draws[k] < smallest:
            smallest, square = draws[k], k - 1
    placed = list(cells)
    placed[square] = _value(draws[0])
    return tuple(placed)
