"""One task in each web process reads the rooms that have listeners, and renders each change once for them all."""

import asyncio
import logging
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from django.db import close_old_connections

from rooms import events, standings
from rooms.events import Fingerprint, Subscription
from rooms.models import Room

T = TypeVar("T")
_LIVE_SECONDS, _IDLE_SECONDS = 0.2, 0.5  # Between readings, with and without a round in play.
_AFTER_ERROR_SECONDS = 1
logger = logging.getLogger(__name__)


@dataclass
class Feed:
    """It keeps only the newest event, so a slow listener skips some and nothing piles up."""

    listeners: set[asyncio.Event] = field(default_factory=set)
    event: bytes = b""
    fingerprint: Fingerprint | None = None
    # Set once a reading that has not begun yet is published.
    next_reading: asyncio.Event = field(default_factory=asyncio.Event)

    def publish(self, fingerprint: Fingerprint | None, event: bytes) -> None:
        self.fingerprint = fingerprint
        if event != self.event:
            self.event = event
            for listener in self.listeners:
                listener.set()


class Feeds:
    def __init__(self) -> None:
        self._feeds: dict[Subscription, Feed] = {}
        self._thread = ThreadPoolExecutor(1)
        self._reading: asyncio.Task[None] | None = None

    @contextmanager
    def listening(self, subscription: Subscription, changed: asyncio.Event) -> Iterator[Feed]:
        feed = self._feeds.setdefault(subscription, Feed())
        feed.listeners.add(changed)
        if not self._reading or self._reading.done():
            self._reading = asyncio.create_task(self._read_while_anyone_listens())
        try:
            yield feed
        finally:
            feed.listeners.remove(changed)
            if not feed.listeners:
                del self._feeds[subscription]

    async def query(self, function: Callable[..., T], *arguments: object) -> T:
        """Run a function on the one thread that all streams share, and give its connection back."""

        def run() -> T:
            try:
                return function(*arguments)
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)

    async def _read_while_anyone_listens(self) -> None:
        while self._feeds:
            is_live = any(feed.fingerprint and feed.fingerprint.is_live for feed in self._feeds.values())
            try:
                await asyncio.gather(
                    self._publish_changes(), asyncio.sleep(_LIVE_SECONDS if is_live else _IDLE_SECONDS)
                )
            except Exception as error:  # The streams outlast an outage of the database.
                logger.error("Rooms could not be read: %r", error)
                await asyncio.sleep(_AFTER_ERROR_SECONDS)

    async def _publish_changes(self) -> None:
        feeds = dict(self._feeds)
        known = {subscription: feed.fingerprint for subscription, feed in feeds.items()}
        waiting = [feed.next_reading for feed in feeds.values()]
        for feed in feeds.values():
            feed.next_reading = asyncio.Event()
        try:
            for subscription, change in (await self.query(_changes, known)).items():
                feeds[subscription].publish(*change)
        finally:
            for reading in waiting:
                reading.set()


def _changes(known: dict[Subscription, Fingerprint | None]) -> dict[Subscription, tuple[Fingerprint | None, bytes]]:
    """The new fingerprint and event of each subscription whose room has changed."""
    current = events.fingerprints({subscription.code for subscription in known})
    stale = [one for one, fingerprint in known.items() if fingerprint is None or fingerprint != current.get(one.code)]
    snapshots = _snapshots({subscription.code for subscription in stale})
    return {
        one: (current.get(one.code), events.room_event(snapshots[one.code], one.with_boards))
        if one.code in snapshots
        else (None, events.GONE)
        for one in stale
    }


def _snapshots(codes: Collection[str]) -> dict[str, standings.Snapshot]:
    return {room.code: standings.snapshot(room) for room in Room.objects.filter(code__in=codes)} if codes else {}
