"""A run's shape: the points that it gained in each stretch of moves."""

from itertools import islice, pairwise
from math import ceil

from django.core.cache import cache

from games import log
from games.engine import states
from games.models import Run

BARS = 10
STRETCH = 30
_KEEP_SECONDS = 24 * 3600
_KEEP_LONG_SECONDS = 365 * 24 * 3600


def stretch_of(run: Run) -> int:
    """Past 300 moves the stretches grow, so that there are never more than ten."""
    return STRETCH * max(ceil(run.move_count / (STRETCH * BARS)), 1)


def known_shape(run: Run) -> list[int] | None:
    shape: list[int] | None = cache.get(f"shape:{run.pk}")
    return shape


def work_out(run: Run) -> list[int]:
    """Replay an ended run, and remember its shape."""
    starts = islice(states(log.record_of(run)), 0, run.move_count, stretch_of(run))
    shape = [after - before for before, after in pairwise([*(state.score for state in starts), run.score])]
    cache.set(f"shape:{run.pk}", shape, _KEEP_SECONDS if run.move_count <= log.QUICK_REPLAY else _KEEP_LONG_SECONDS)
    return shape
