"""The ladder of a Sprint or a Daily, measured from Par."""

from collections.abc import Mapping, Sequence
from math import log1p
from typing import Any, NamedTuple

from django import template

register = template.Library()

_SMALLEST_GAP = 4  # Scores differ by whole merges.
_SHORTEST_BAR = 6


class Rung(NamedTuple):
    bot: str
    score: int
    gap: int  # Below zero when short of Par.
    length: int  # Of its bar, out of 100.


@register.filter
def against_par(rungs: Sequence[Mapping[str, Any]]) -> list[Rung]:
    """Good scores lie within 1% of each other, so bars fall short of the leader's on a logarithmic scale."""
    scores = [rung["score"] for rung in rungs]
    par, top = max(rung["score"] for rung in rungs if rung["bot"]), max(scores)
    widest = log1p((top - min(scores)) / _SMALLEST_GAP) or 1

    def length(score: int) -> int:
        return round(100 - (100 - _SHORTEST_BAR) * log1p((top - score) / _SMALLEST_GAP) / widest)

    return [Rung(rung["bot"], rung["score"], rung["score"] - par, length(rung["score"])) for rung in rungs]
