"""How everyone scored on one puzzle."""

from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, QuerySet

from dailies.models import Result
from games import showing
from games.models import Run

BIN = 500
_BINS = 11
_CACHED_FROM_PLAYERS = 1000


class Distribution(NamedTuple):
    counts: list[int]
    own_bin: int
    others: int
    percent_beaten: int
    floors: range = range(0, BIN * _BINS, BIN)
    beaten: int = 0
    equalled: int = 0


def distribution(puzzle: int, score: int, counted: bool = True) -> Distribution:
    """`counted` says whether the score is itself among those of the day."""
    tally = _tally(puzzle)
    bins = [0] * _BINS
    for other, players in tally:
        bins[_bin(other)] += players
    others = max(sum(bins) - counted, 0)
    # A cached tally may not hold this score yet.
    beaten = min(sum(players for other, players in tally if other < score), others)
    equalled = max(dict(tally).get(score, 0) - counted, 0)
    percent = 100 * beaten // max(others, 1)
    return Distribution(bins, _bin(score), others, percent, beaten=beaten, equalled=equalled)


def counts(run: Run) -> bool:
    return _shown().filter(run=run).exists()


def _shown() -> QuerySet[Result]:
    """Ranked or not, and guests' too."""
    return Result.objects.filter(showing.shown("run"))


def _bin(score: int) -> int:
    return min(score // BIN, _BINS - 1)


def _tally(puzzle: int) -> list[tuple[int, int]]:
    """Players for each score. A large tally is cached for a minute, since one more result hardly changes it."""
    tally: list[tuple[int, int]] | None = cache.get(key := f"scores:{puzzle}")
    if tally is None:
        tally = list(_shown().filter(puzzle=puzzle).values_list("score").annotate(Count("score")))
        if sum(players for _, players in tally) >= _CACHED_FROM_PLAYERS:
            cache.set(key, tally, 60)
    return tally
