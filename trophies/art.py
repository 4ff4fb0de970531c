"""A trophy's medal, worked out from its measure, threshold and icon, so that staff's own look like the rest.

The measure gives the outline, the threshold the colour and the figure, and the icon the emblem. All is drawn in a
square of 64 units.
"""

from bisect import bisect_right
from math import cos, pi, sin
from typing import NamedTuple

from trophies.models import Icon, Measure, Trophy

_DARK, _LIGHT = "#1f2140", "#fff"
# From the easiest to the hardest: a background colour, and a text colour that is legible on it.
_COLOURS = [
    ("#7fe3bb", _DARK),
    ("#8cc8ff", _DARK),
    ("#ff9678", _DARK),
    ("#cf3340", _LIGHT),
    ("#7440c4", _LIGHT),
    ("#08788a", _LIGHT),
    ("#ffcb1f", _DARK),
    ("#2b2d5c", "#ffcb3d"),
]


def _star(points: int, inner: float, outer: float = 30) -> str:
    corners = ((inner if n % 2 else outer, pi * n / points) for n in range(2 * points))
    return "M" + " ".join(f"{32 + reach * sin(turn):.1f} {32 - reach * cos(turn):.1f}" for reach, turn in corners) + "z"


_TILE = "M9 6h34l15 15v34l-3 3H9l-3-3V9z"
_HEXAGON = "M32 3l26 14v30L32 61 6 47V17z"
_SHIELD = "M32 3q12 6 25 6v22q0 20-25 30Q7 51 7 31V9q13 0 25-6z"
_GEM = "M20 5h24l17 32-29 24L3 37z"
_TICKET = "M4 8h56v18a6 6 0 0 0 0 12v18H4V38a6 6 0 0 0 0-12z"
_BANNER = "M10 4h44v56L32 50 10 60z"
_COIN = "M32 3a29 29 0 0 0 0 58 29 29 0 0 0 0-58z"
_DROP = "M32 2q26 16 26 35a26 24 0 0 1-52 0Q6 18 32 2z"


class _Family(NamedTuple):
    outline: str
    # Maps the lowest threshold of each colour to its index in _COLOURS.
    colours: dict[int, int]


_FAMILIES: dict[str, _Family] = {
    Measure.TILE: _Family(_TILE, {32 << place: place for place in range(8)}),
    Measure.SCORE: _Family(_star(10, 25.5), {1000: 0, 2000: 1, 5000: 2, 10_000: 3, 20_000: 4, 40_000: 6, 80_000: 7}),
    Measure.MERGES: _Family(_HEXAGON, {200: 0, 1000: 2, 4000: 4, 10_000: 6, 20_000: 7}),
    Measure.PAIRS: _Family(_SHIELD, {4: 1, 6: 3, 8: 6, 9: 7}),
    Measure.MOVE: _Family(_GEM, {512: 5, 2048: 6, 4096: 7}),
    Measure.STARTED_4: _Family(_TICKET, {5: 0, 20: 2, 50: 4, 100: 6, 500: 7}),
    Measure.STARTED_5: _Family(_TICKET, {1: 1, 10: 3, 50: 5, 100: 6, 500: 7}),
    Measure.FINISHED: _Family(_BANNER, {1: 3, 10: 4, 100: 6, 500: 7}),
    Measure.RANKED: _Family(_COIN, {1: 5, 10: 4, 100: 6, 500: 7}),
    Measure.STREAK: _Family(_DROP, {3: 2, 7: 3, 30: 4, 100: 6, 365: 7}),
    Measure.COLLECTION: _Family(_star(16, 26), {1: 6}),
}


class Medal(NamedTuple):
    outline: str
    face: str
    ink: str
    figure: str
    icon: str
    # A drawing that takes the icon's place, where the threshold can be shown in it.
    emblem: str

    @property
    def figure_size(self) -> int:
        return {1: 19, 2: 19, 3: 17, 4: 15}.get(len(self.figure), 11)


def medal_of(trophy: Trophy) -> Medal:
    outline, colours = _FAMILIES[trophy.measure]
    step = max(bisect_right(list(colours), trophy.threshold) - 1, 0)
    face, ink = _COLOURS[list(colours.values())[step]]
    return Medal(outline, face, ink, _figure(trophy), trophy.icon, _emblem(trophy))


def _figure(trophy: Trophy) -> str:
    """The threshold in a few characters. A threshold of 1 is not shown."""
    number = trophy.threshold
    for unit, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "K")):
        if number >= unit and (number % unit == 0 or number >= 10**6):
            return f"{number / unit:.4g}{letter}"
    return "" if number == 1 else str(number)


def _emblem(trophy: Trophy) -> str:
    if (trophy.measure, trophy.icon) == (Measure.TILE, Icon.SPROUT):
        return _PLANTS[min(max(trophy.threshold.bit_length() - 6, 0), len(_PLANTS) - 1)]
    if (trophy.measure, trophy.icon) == (Measure.PAIRS, Icon.PAIRS):
        return _pairs(min(trophy.threshold, 10))
    return ""


def _pairs(count: int) -> str:
    """A bar for each pair, in two columns."""
    pitch = min(20 / ((count + 1) // 2), 8)
    return "".join(f"M{3 + n % 2 * 11} {13 + pitch * (n // 2 - (count - 1) // 2 / 2):.1f}h7" for n in range(count))


# From 32 to 4096, in an icon's square of 24: seed, shoot, sprout, seedling, bud, flower, tree, and trees.
_PLANTS = [
    "M4 21h16M7 17Q6 6 18 5q1 12-11 12l6-6",
    "M6 21h12M11 21v-7q0-8 9-7.5Q20 14 11 14",
    "M7 21h10M12 21V11m0 3Q4 15 3.5 7.5 11 7 12 14m0-3q0-8 8.5-7.5Q21 11 12 11",
    "M12 22V8m0 11q-8 1-9-6 8-1 9 6 1-7 9-6-1 7-9 6m0-9Q5 10 5 3q7 0 7 7 0-7 7-7 0 7-7 7",
    "M12 22v-9m0 9q-7 0-8-6 7 0 8 6 1-6 8-6-1 6-8 6M7 3l3 2 2-3 2 3 3-2v5a5 5 0 0 1-10 0z",
    "M12 22v-6m0 6q1-4 7-4M12 9v.1M9 6a3 3 0 1 1 6 0 3 3 0 1 1 0 6 3 3 0 1 1-6 0 3 3 0 1 1 0-6",
    "M8 22h8m-4 0V10m0 6H7A4.5 4.5 0 0 1 6.5 7a5.5 5.5 0 0 1 11 0 4.5 4.5 0 0 1-.5 9zm0-3 3-2.5",
    "M8 22v-4m-7 0h14l-4-6h2L8 2 3 12h2zm17 4v-4m-3 0h8.5L18 7l-2.5 5",
]
