"""The two caches. Both are shared between processes, which rate limits rely on.

While one cannot be used, each process falls back on its own memory, so that play and sign-in go on.
"""

import functools
import logging
import sqlite3
import time
from typing import Any

import diskcache
from django.core.cache.backends import base, locmem, redis

_METHODS = ["add", "delete", "get", "has_key", "incr", "set", "touch"]
_REST_SECONDS = 5
_INCREASE_IF_THERE = "return redis.call('exists', KEYS[1]) == 1 and redis.call('incrby', KEYS[1], ARGV[1])"
logger = logging.getLogger(__name__)


def _or_in_memory(method: str) -> Any:
    def call(self: "FileCache | RedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.resting_until:
            try:
                return getattr(self.shared, method)(*args, **kwargs)
            except self.failures as error:
                logger.warning("%s; caching in this process for now: %s", self.outage, error)
                type(self).resting_until = time.monotonic() + _REST_SECONDS
        return getattr(_memory(), method)(*args, **kwargs)

    return call


def _memory() -> base.BaseCache:
    return locmem.LocMemCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 10_000}})


@functools.cache  # Django makes a backend for each thread, and opening the store writes to it.
def _store(folder: str) -> Any:
    return diskcache.DjangoCache(folder, {"SHARDS": 1, "DATABASE_TIMEOUT": 1, "OPTIONS": {"eviction_policy": "none"}})


class FileCache(base.BaseCache):
    """diskcache's store. Counters are atomic and keep their expiry, and writes remove only what has expired."""

    outage = "The cache's folder cannot be written"
    failures = (OSError, sqlite3.Error)
    resting_until = 0.0

    def __init__(self, folder: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.folder = str(folder)

    @property
    def shared(self) -> Any:
        return _store(self.folder)

    add, delete, get, has_key, incr, set, touch = map(_or_in_memory, _METHODS)

    def clear(self) -> None:
        self.shared.clear()


class _CountingRedisCache(redis.RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        from redis import Redis

        super().__init__(server, params)
        self._counter = Redis.from_url(server, **params.get("OPTIONS", {}))

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        """In one step. Django's takes two, and a key that expires between them comes back with no expiry."""
        value = self._counter.eval(_INCREASE_IF_THERE, 1, self.make_and_validate_key(key, version), str(delta))
        if not isinstance(value, int):
            raise ValueError(f"Key {key!r} not found")
        return value

    def delete_own_keys(self) -> None:
        for key in self._counter.scan_iter(self.make_key("*")):
            self._counter.delete(key)


class RedisCache(redis.RedisCache):
    outage = "Redis is not answering"
    resting_until = 0.0

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        from redis import RedisError  # Only here, which spares each process of an embedded site 7 MB.

        super().__init__(server, params)
        self.failures = (RedisError, OSError)
        self.shared = _CountingRedisCache(server, params)

    add, delete, get, has_key, incr, set, touch = map(_or_in_memory, _METHODS)

    def clear(self) -> None:
        """Django's would empty the whole database, with the queue in it."""
        self.shared.delete_own_keys()
