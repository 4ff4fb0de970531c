"""How everyone scored on one puzzle."""

from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count

from dailies.models import Result

BIN = 500
_BINS = 11
_CROWD = 1000


class Distribution(NamedTuple):
    counts: list[int]
    own_bin: int
    others: int
    percent_beaten: int
    floors: range = range(0, BIN * _BINS, BIN)


def distribution(puzzle: int, score: int) -> Distribution:
    tally = _tally(puzzle)
    counts = [0] * _BINS
    for other, players in tally:
        counts[_bin(other)] += players
    others = max(sum(counts) - 1, 0)
    beaten = sum(players for other, players in tally if other < score)
    return Distribution(counts, _bin(score), others, min(100 * beaten // max(others, 1), 100))


def _bin(score: int) -> int:
    return min(score // BIN, _BINS - 1)


def _tally(puzzle: int) -> list[tuple[int, int]]:
    """Players for each score. A crowd's is cached, since one more result no longer shows in it."""
    tally: list[tuple[int, int]] | None = cache.get(key := f"scores:{puzzle}")
    if tally is None:
        tally = list(Result.objects.filter(puzzle=puzzle).values_list("score").annotate(Count("score")))
        if sum(players for _, players in tally) >= _CROWD:
            cache.set(key, tally, 60)
    return tally
