"""Counters in the shared cache, for queue priorities and rate limits."""

from django.core.cache import cache


def increment(key: str, seconds: int) -> int:
    """Add one to a counter that lasts this long from its first use, and return it."""
    try:
        return 1 if cache.add(key, 1, seconds) else cache.incr(key)
    except ValueError:  # It expired between the two calls.
        return 1
