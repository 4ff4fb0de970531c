"""The tile list of record format 1. Stored runs depend on every bit of it, so it never changes.

A tile needs one draw for its value and one for each square. The draws of a block of tiles sit side by side
in the 64-bit lanes of one long integer, so that one pass of `_mix` makes them all, many times faster than
a loop would.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from struct import Struct

from games.engine.board import Cells

_STEP = 0x9E3779B9
_WORD = 0xFFFFFFFF
_BLOCK = 32
_LANE_BYTES = 8


def _lanes(words: Iterable[int]) -> int:
    return sum((word & _WORD) << 8 * _LANE_BYTES * lane for lane, word in enumerate(words))


_TILE_ONES, _TILE_NUMBERS = _lanes([1] * _BLOCK), _lanes(range(_BLOCK))
_TILE_MASK = _WORD * _TILE_ONES
_SPLIT_TILES = Struct(f"{_LANE_BYTES}s" * _BLOCK)


@cache
def _layout(draws: int) -> tuple[int, int, Struct]:
    """For tiles of so many draws: each lane's multiple of the step, the mask of all lanes, and a reader of one tile."""
    steps = _lanes([k * _STEP for k in range(draws)] * _BLOCK)
    return steps, _lanes([_WORD] * draws * _BLOCK), Struct("<" + "I4x" * draws)


def _mix(x: int, mask: int) -> int:
    x = ((x ^ x >> 16) & mask) * 0x7FEB352D & mask
    x = ((x ^ x >> 15) & mask) * 0x846CA68B & mask
    return (x ^ x >> 16) & mask


@lru_cache(maxsize=256)
def _block(seed: int, block: int, draws: int) -> tuple[Struct, bytes]:
    steps, mask, one_tile = _layout(draws)
    numbers = (block * _BLOCK + _STEP) * _TILE_ONES + _TILE_NUMBERS & _TILE_MASK
    bases = _mix(_mix(seed, _WORD) * _TILE_ONES ^ _mix(numbers, _TILE_MASK), _TILE_MASK)
    spread = b"".join([base * draws for base in _SPLIT_TILES.unpack(bases.to_bytes(_SPLIT_TILES.size, "little"))])
    mixed = _mix(int.from_bytes(spread, "little") + steps & mask, mask)
    return one_tile, mixed.to_bytes(len(spread), "little")


def _draws(seed: int, n: int, squares: int) -> tuple[int, ...]:
    one_tile, block = _block(seed, n // _BLOCK, squares + 1)
    return one_tile.unpack_from(block, n % _BLOCK * one_tile.size)


def _value(draw: int) -> int:
    return 2 if draw % 10 else 4


def tile_value(seed: int, n: int) -> int:
    return _value(_draws(seed, n, 0)[0])


def tile_order(seed: int, n: int, squares: int) -> list[int]:
    """The squares in the order that tile `n` prefers them."""
    return sorted(range(squares), key=_draws(seed, n, squares)[1:].__getitem__)


def place(cells: Cells, seed: int, n: int) -> Cells:
    """The board with tile `n` on the free square that it ranks best."""
    draws = _draws(seed, n, len(cells))
    smallest = _WORD + 1
    for k, tile in enumerate(cells, 1):
        if not tile and draws[k] < smallest:
            smallest, square = draws[k], k - 1
    placed = list(cells)
    placed[square] = _value(draws[0])
    return tuple(placed)
