"""The cache, which is shared between processes so that rate limits are.

While it cannot be used, each process falls back on its own memory, so that play and sign-in go on.
"""

import functools
import logging
import sqlite3
import time
from typing import Any

import diskcache
from django.core.cache.backends import base, locmem, redis

_REST_SECONDS = 5
_INCREASE_IF_THERE = "return redis.call('exists', KEYS[1]) == 1 and redis.call('incrby', KEYS[1], ARGV[1])"
logger = logging.getLogger(__name__)


class RedisCache(redis.RedisCache):
    def __init__(self, url: str) -> None:
        from redis import Redis, RedisError  # Only here, which spares each process of an embedded site 7 MB.

        timeouts = {"socket_connect_timeout": 1, "socket_timeout": 1}
        super().__init__(url, {"OPTIONS": timeouts})
        self.failures, self._client = (RedisError,), Redis.from_url(url, **timeouts)

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        """In one step. Django's takes two, and a key that expires between them comes back with no expiry."""
        value = self._client.eval(_INCREASE_IF_THERE, 1, self.make_and_validate_key(key, version), str(delta))
        if not isinstance(value, int):
            raise ValueError(f"Key {key!r} not found")
        return value

    def clear(self) -> None:
        """Django's would empty the whole database, with the queue in it."""
        for key in self._client.scan_iter(self.make_key("*")):
            self._client.delete(key)


@functools.cache  # Under ASGI, Django makes a backend for every stream, and each would connect again.
def _shared(location: str) -> Any:
    if "://" in location:
        return RedisCache(location)
    # Unlike Django's file cache, it counts atomically and never evicts a live counter.
    return diskcache.DjangoCache(location, {"SHARDS": 1, "DATABASE_TIMEOUT": 1, "OPTIONS": {"eviction_policy": "none"}})


class Cache(base.BaseCache):
    """Its location is a Redis URL or a folder."""

    _resting_until: dict[str, float] = {}

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.location = location

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        shared = None
        if time.monotonic() >= self._resting_until.get(self.location, 0):
            try:
                return getattr(shared := _shared(self.location), method)(*args, **kwargs)
            except (OSError, sqlite3.Error, *getattr(shared, "failures", ())) as error:
                logger.warning("The shared cache has failed; caching in this process for now: %s", error)
                self._resting_until[self.location] = time.monotonic() + _REST_SECONDS
        return getattr(locmem.LocMemCache("fallback", {"OPTIONS": {"MAX_ENTRIES": 10_000}}), method)(*args, **kwargs)

    add = functools.partialmethod(_call, "add")
    clear = functools.partialmethod(_call, "clear")
    delete = functools.partialmethod(_call, "delete")
    get = functools.partialmethod(_call, "get")
    incr = functools.partialmethod(_call, "incr")
    set = functools.partialmethod(_call, "set")
    touch = functools.partialmethod(_call, "touch")
