"""A run's shape: the points that it gained in each stretch of moves."""

from itertools import islice, pairwise
from math import ceil

from django.core.cache import cache

from games import log
from games.engine import states
from games.models import Run

BARS = 10
STRETCH = 30
_CHEAP_MOVES = 1000
_KEEP_SECONDS = 24 * 3600
_KEEP_LONG_SECONDS = 365 * 24 * 3600


def stretch_of(run: Run) -> int:
    """Past 300 moves the stretches grow, so that there are never more than ten."""
    return STRETCH * max(ceil(run.move_count / (STRETCH * BARS)), 1)


def _is_remembered(run: Run) -> bool:
    """Most runs replay in a few milliseconds, and would only fill the cache."""
    return run.move_count > min(_CHEAP_MOVES, log.QUICK_REPLAY)


def known_shape(run: Run) -> list[int] | None:
    shape: list[int] | None = cache.get(f"shape:{run.pk}") if _is_remembered(run) else None
    return shape


def work_out(run: Run) -> list[int]:
    """Replay an ended run, and remember a long one's shape."""
    starts = islice(states(log.record_of(run)), 0, run.move_count, stretch_of(run))
    shape = [after - before for before, after in pairwise([*(state.score for state in starts), run.score])]
    if _is_remembered(run):
        seconds = _KEEP_SECONDS if run.move_count <= log.QUICK_REPLAY else _KEEP_LONG_SECONDS
        cache.set(f"shape:{run.pk}", shape, seconds)
    return shape
