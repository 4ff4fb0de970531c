"""Running one function over many seeds, on several cores."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import get_context
from typing import TypeVar

Result = TypeVar("Result")


def map_seeds(work: Callable[[int], Result], seeds: Sequence[int], jobs: int | None = None) -> Iterator[Result]:
    """The result for each seed, in order, worked out on `jobs` cores (all of them by default)."""
    jobs = min(jobs or _cores(), _cores(), len(seeds))
    if jobs < 2:
        yield from map(work, seeds)
        return
    # Processes, because the simple bots spend most of their time in the engine, which holds the GIL.
    # They ignore Ctrl+C, and leaving the `with` ends them.
    with get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(work, seeds)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
