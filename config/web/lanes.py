"""Threads that do the event loop's blocking work."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from queue import PriorityQueue
from threading import Lock, Thread
from typing import Any, TypeVar

T = TypeVar("T")


class GivenUp(Exception):
    """Nobody waits for this job any more. If it had not begun, it never will."""


@dataclass(order=True)
class _Job:
    due_at: float
    outcome: asyncio.Future[Any] = field(compare=False)
    work: Callable[[], Any] = field(compare=False)


class Lane:
    """Unlike a ThreadPoolExecutor, it lets one job pass another, and a thread that hangs cannot stop an exit."""

    def __init__(self, name: str, threads: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._queue: PriorityQueue[_Job] = PriorityQueue()
        self._asked_at: dict[asyncio.Future[Any], float] = {}  # Oldest first.
        for _ in range(threads):
            Thread(target=self._work, name=name, daemon=True).start()

    @property
    def longest_wait(self) -> float:
        """The age in seconds of the oldest job that has not ended."""
        now = time.monotonic()
        return now - next(iter(self._asked_at.values()), now)

    async def run(self, job: Callable[[], T], patience: float = 0) -> T:
        """First come, first served, except that a job lets those pass that come within its `patience` in seconds."""
        outcome: asyncio.Future[T] = self._loop.create_future()
        self._asked_at[outcome] = now = time.monotonic()
        self._queue.put(_Job(now + patience, outcome, job))
        try:
            return await outcome
        finally:
            del self._asked_at[outcome]

    def give_up(self) -> None:
        for outcome in self._asked_at:
            _settle(outcome, outcome.set_exception, GivenUp())

    def _work(self) -> None:
        while True:
            self._do(self._queue.get())

    def _do(self, job: _Job) -> None:
        if (outcome := job.outcome).done():
            return
        try:
            result = job.work()
        except Exception as error:
            self._loop.call_soon_threadsafe(_settle, outcome, outcome.set_exception, error)
        else:
            self._loop.call_soon_threadsafe(_settle, outcome, outcome.set_result, result)


def _settle(outcome: asyncio.Future[Any], setter: Callable[[T], None], value: T) -> None:
    if not outcome.done():
        setter(value)


class Meter:
    """What a job costs its lane: the time that it takes, shared equally with those that run beside it."""

    def __init__(self) -> None:
        self._lock, self._running, self._reading, self._read_at = Lock(), 0, 0.0, 0.0

    def measure(self, job: Callable[[], T]) -> tuple[T, float]:
        before = self._read(1)
        try:
            result = job()
        finally:
            after = self._read(-1)
        return result, after - before

    def _read(self, joining: int) -> float:
        with self._lock:
            now = time.monotonic()
            if self._running:
                self._reading += (now - self._read_at) / self._running
            self._running, self._read_at = self._running + joining, now
            return self._reading
