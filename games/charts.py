"""The geometry of the SVG charts, in a box of 320 by 100 units."""

from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 320, 100


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    middle: float
    value: int
    label: object


def bars(values: Sequence[int], labels: Sequence[object] = (), slots: int = 0) -> list[Bar]:
    """One bar a value, leaving room for at least `slots`."""
    step, top = WIDTH / max(len(values), slots, 1), max(values, default=0) or 1
    made = []
    for index, value in enumerate(values):
        height = max(HEIGHT * value / top, 1.5)
        figures = (step * (index + 0.08), HEIGHT - height, step * 0.84, height, step * (index + 0.5))
        x, y, width, height, middle = (round(figure, 1) for figure in figures)
        made.append(Bar(x, y, width, height, middle, value, labels[index] if labels else ""))
    return made


def points(values: Sequence[int], top: int) -> list[tuple[float, float]]:
    """The values spread evenly from left to right; a single one sits in the middle."""
    gaps = len(values) - 1
    return [
        (round(WIDTH * (index / gaps if gaps else 0.5), 1), round(HEIGHT * (1 - value / (top or 1)), 1))
        for index, value in enumerate(values)
    ]


def percent_points(percents: Sequence[float], floor: int) -> list[tuple[float, float]]:
    """As `points`, on a scale from `floor` to 100."""
    return points([round(10 * (percent - floor)) for percent in percents], 10 * (100 - floor))


def peaks(values: Sequence[int], most: int) -> list[int]:
    """At most `most` values, each the highest of its group, so that downsampling a long run hides no spike."""
    step = -(-len(values) // most) or 1
    return [max(values[start : start + step]) for start in range(0, len(values), step)]
