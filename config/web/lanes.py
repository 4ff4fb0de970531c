"""Threads that do the event loop's blocking work, first come, first served."""

import asyncio
import time
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


class GivenUp(Exception):
    """Nobody waits for this job any more. If it had not begun, it never will."""


class Lane:
    """Unlike a ThreadPoolExecutor, it tells how long its queue is, and a thread that hangs cannot stop an exit."""

    def __init__(self, name: str, threads: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[tuple[asyncio.Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._asked_at: dict[asyncio.Future[Any], float] = {}  # Oldest first.
        for _ in range(threads):
            Thread(target=self._work, name=name, daemon=True).start()

    @property
    def waiting(self) -> int:
        """How many jobs have no thread yet."""
        return self._queue.qsize()

    @property
    def longest_wait(self) -> float:
        """The age in seconds of the oldest job that has not ended."""
        now = time.monotonic()
        return now - next(iter(self._asked_at.values()), now)

    async def run(self, job: Callable[[], T]) -> T:
        outcome: asyncio.Future[T] = self._loop.create_future()
        self._asked_at[outcome] = time.monotonic()
        self._queue.put((outcome, job))
        try:
            return await outcome
        finally:
            del self._asked_at[outcome]

    def give_up(self) -> None:
        for outcome in self._asked_at:
            _settle(outcome, outcome.set_exception, GivenUp())

    def _work(self) -> None:
        while True:
            self._do(*self._queue.get())

    def _do(self, outcome: asyncio.Future[T], job: Callable[[], T]) -> None:
        if outcome.done():
            return
        try:
            result = job()
        except Exception as error:
            self._loop.call_soon_threadsafe(_settle, outcome, outcome.set_exception, error)
        else:
            self._loop.call_soon_threadsafe(_settle, outcome, outcome.set_result, result)


def _settle(outcome: asyncio.Future[Any], setter: Callable[[T], None], value: T) -> None:
    if not outcome.done():
        setter(value)
