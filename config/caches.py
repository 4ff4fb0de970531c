"""The two caches. Both are shared between processes, which rate limits rely on."""

import fcntl
import logging
import pickle
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.cache.backends import filebased, locmem, redis
from redis import RedisError

logger = logging.getLogger(__name__)


class FileCache(filebased.FileBasedCache):
    """Django's file cache, with counters that are atomic and keep their expiry."""

    def __init__(self, folder: str, params: dict[str, Any]) -> None:
        super().__init__(folder, params)
        self._lock_path = Path(folder).with_suffix(".lock")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._lock_path.open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def add(self, *args: Any, **kwargs: Any) -> bool:
        with self._locked():
            return super().add(*args, **kwargs)

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        with self._locked():
            try:
                with Path(self._key_to_file(key, version)).open("rb") as file:  # type: ignore[attr-defined]
                    expiry = pickle.load(file)
            except FileNotFoundError:
                raise ValueError(f"Key {key!r} not found") from None
            value: int = self.get(key, 0, version) + delta
            self.set(key, value, expiry and expiry - time.time(), version)
            return value


def _or_in_memory(method: str) -> Any:
    def call(self: "RedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= RedisCache.resting_until:
            try:
                return getattr(redis.RedisCache, method)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is not answering; caching in this process for now: %s", error)
                RedisCache.resting_until = time.monotonic() + 5
        return getattr(locmem.LocMemCache("while-redis-is-down", {}), method)(*args, **kwargs)

    return call


class RedisCache(redis.RedisCache):
    """While Redis is down, each process falls back on its own memory, so that play and sign-in go on."""

    resting_until = 0.0

    add, delete, get, has_key, incr, set, touch = map(
        _or_in_memory, ["add", "delete", "get", "has_key", "incr", "set", "touch"]
    )
