"""Counting streaks. A puzzle in `bridged` may be missing: it neither breaks a streak nor adds to it."""

from collections.abc import Set
from itertools import count, takewhile


def _ending_at(last: int, finished: Set[int], bridged: Set[int]) -> int:
    unbroken = takewhile(lambda n: n in finished or n in bridged, count(last, -1))
    return sum(n in finished for n in unbroken)


def current(finished: Set[int], bridged: Set[int], today: int) -> int:
    return _ending_at(today if today in finished else today - 1, finished, bridged)


def longest(finished: Set[int], bridged: Set[int]) -> int:
    every = finished | bridged
    return max((_ending_at(n, finished, bridged) for n in every if n + 1 not in every), default=0)


def next_needed(finished: Set[int], bridged: Set[int]) -> int:
    """The puzzle that must be finished for the latest streak to go on."""
    return next(n for n in count(max(finished) + 1) if n not in bridged)
