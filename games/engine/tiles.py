"""The tile list of record format 1. Stored runs depend on every bit of it, so it never changes."""

from itertools import compress
from operator import not_
from struct import Struct

from games.engine.board import Cells

_STEP = 0x9E3779B9
_WORD = 0xFFFFFFFF

# A tile needs one draw for its value and one for each square. They sit side by side in the 64-bit lanes
# of one integer, so that a single pass of `_mix` makes them all, several times faster than a loop.
_DRAWS = 26
_ONES = sum(1 << 64 * lane for lane in range(_DRAWS))
_STEPS = sum((lane * _STEP & _WORD) << 64 * lane for lane in range(_DRAWS))
_WORDS = _WORD * _ONES
_LANES = Struct("<" + "I4x" * _DRAWS)


def _mix(x: int, mask: int) -> int:
    x = ((x ^ x >> 16) & mask) * 0x7FEB352D & mask
    x = ((x ^ x >> 15) & mask) * 0x846CA68B & mask
    return (x ^ x >> 16) & mask


def _draws(seed: int, n: int) -> tuple[int, ...]:
    base = _mix(_mix(seed, _WORD) ^ _mix(n + _STEP & _WORD, _WORD), _WORD)
    lanes = _mix(base * _ONES + _STEPS & _WORDS, _WORDS)
    return _LANES.unpack(lanes.to_bytes(_LANES.size, "little"))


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
    ranks = draws[1:]
    placed = list(cells)
    placed[ranks.index(min(compress(ranks, map(not_, cells))))] = _value(draws[0])
    return tuple(placed)
