from datetime import timedelta

import pytest
import time_machine
from django.conf import settings

from config.caches import FileCache, RedisCache
from tests.helpers import at_once
from tests.services import Redis, wait_until


@pytest.fixture
def files(tmp_path):
    return FileCache(str(tmp_path / "cache"), {})


def test_racing_counts_in_the_file_cache_all_add_up(files):
    assert sorted(at_once(*[lambda: files.add("count", 0, 600)] * 4)) == [False, False, False, True]
    at_once(*[lambda: [files.incr("count") for _ in range(50)]] * 4)
    assert files.get("count") == 200


def test_counting_does_not_put_off_the_end_of_a_window(files):
    with time_machine.travel(1_800_000_000, tick=False) as clock:
        files.add("count", 1, 60)
        clock.shift(timedelta(seconds=59))
        assert files.incr("count") == 2
        clock.shift(timedelta(seconds=2))
        assert files.get("count") is None


@pytest.mark.slow
def test_counting_goes_on_in_memory_while_redis_is_down_and_returns_to_it():
    server = Redis(settings.SCRATCH / "cache-redis")
    cache = RedisCache(server.url, {})
    assert (cache.add("count", 1), cache.incr("count")) == (True, 2)
    server.start()
    try:
        wait_until(lambda: cache.get("count") is None, what="the cache to ask Redis again")
    finally:
        server.stop()
