"""A run's shape: the points that it gained in each stretch of moves."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from django.core.cache import cache

from games import log
from games.engine import Record, State, states
from games.models import Run

BARS = 10
STRETCH = 30
_CHEAP_MOVES = 1000
_ASK_AGAIN_SECONDS = 60  # A message to the worker may be lost.
_KEEP_SECONDS = 24 * 3600
_KEEP_LONG_SECONDS = 365 * 24 * 3600


def stretch_of(run: Run) -> int:
    """Past 300 moves the stretches grow, so that there are never more than ten."""
    return STRETCH * max(ceil(run.move_count / (STRETCH * BARS)), 1)


def _is_cached(run: Run) -> bool:
    """Most runs replay in a few milliseconds, and would only fill the cache."""
    return run.move_count > min(_CHEAP_MOVES, log.QUICK_REPLAY)


def cached(run: Run) -> list[int] | None:
    shape: list[int] | None = cache.get(f"shape:{run.pk}") if _is_cached(run) else None
    return shape


def claim_request(run: Run) -> bool:
    """Whether the caller should queue the task: nobody else has in the last minute."""
    return cache.add(f"shape-asked:{run.pk}", True, _ASK_AGAIN_SECONDS)


def extend_request(run: Run) -> None:
    """Keep pages from queueing the task again while a worker is on it."""
    cache.touch(f"shape-asked:{run.pk}", _ASK_AGAIN_SECONDS)


def compute(run: Run) -> list[int]:
    """The shape of an ended run that is short enough to replay in one piece."""
    return store(run, replay_piece(run, None)[1])


def replay_piece(run: Run, start: State | None) -> tuple[State, list[int]]:
    """Replay the next few thousand moves. Returns the state reached, and the score after each stretch passed."""
    done = start.move_count if start else 0
    moves = "?" * done + log.moves_between(run, done, done + log.QUICK_REPLAY)  # `states` skips those already made.
    piece = list(states(Record(run.mode, run.seed, moves, tuple(run.start)), start))
    ends = {*range(0, run.move_count, stretch_of(run)), run.move_count}
    return piece[-1], [state.score for state in piece[1:] if state.move_count in ends]


def store(run: Run, scores: Sequence[int]) -> list[int]:
    """Turn the scores at the ends of all stretches into the shape, and cache a long run's."""
    shape = [after - before for before, after in pairwise([0, *scores])]
    if _is_cached(run):
        seconds = _KEEP_SECONDS if run.move_count <= log.QUICK_REPLAY else _KEEP_LONG_SECONDS
        cache.set(f"shape:{run.pk}", shape, seconds)
    return shape
