from contextlib import suppress
from datetime import timedelta
from secrets import token_hex

import pytest
import redis
import time_machine
from diskcache import FanoutCache
from django.conf import settings

from server.backends.caches import Cache
from tests.helpers import at_once
from tests.services import Redis, wait_until


@pytest.fixture
def files(tmp_path):
    return Cache(str(tmp_path / "cache"), {})


def test_racing_counts_in_the_file_cache_all_add_up(files):
    added = at_once(*[lambda: files.add("count", 0, 600)] * 4)
    assert added.count(True) == 1
    assert added.count(False) == 3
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
def test_a_crowded_file_cache_keeps_live_counters_and_clears_out_what_has_expired(files):
    with time_machine.travel(1_800_000_000, tick=False) as clock:
        for number in range(2100):
            files.add(f"brief:{number}", 1, 60)
        clock.shift(timedelta(seconds=61))
        live = [f"live:{number}" for number in range(2100)]
        for key in live:
            files.add(key, 1, 60)
        assert files.get_many(live) == dict.fromkeys(live, 1)
        assert len(FanoutCache(files.location, shards=1)) == 2100


@pytest.fixture
def server():
    server = Redis(settings.SCRATCH / f"redis-{token_hex(4)}").start()
    yield server
    server.stop()


def test_a_redis_counter_that_expires_while_it_is_counted_never_comes_back_without_an_end(server):
    cache, client = Cache(server.url, {}), redis.from_url(server.url)
    for _ in range(100):
        client.set(cache.make_key("count"), 1, px=2)
        with suppress(ValueError):
            while cache.incr("count"):
                assert client.pttl(cache.make_key("count")) != -1
    assert client.keys() == []


def test_a_redis_counter_adds_up_and_keeps_its_window(server):
    cache = Cache(server.url, {})
    assert cache.add("count", 1, 60) is True
    assert cache.incr("count") == 2
    assert cache.incr("count", 3) == 5
    assert 0 < redis.from_url(server.url).ttl(cache.make_key("count")) <= 60


def test_counting_goes_on_in_memory_while_redis_is_down_and_returns_to_it():
    server = Redis(settings.SCRATCH / "cache-redis")
    cache = Cache(server.url, {})
    assert cache.add("count", 1) is True
    assert cache.incr("count") == 2
    server.start()
    try:
        wait_until(lambda: cache.get("count") is None, what="the cache to ask Redis again")
    finally:
        server.stop()


def test_clearing_the_redis_cache_leaves_the_queue(server):
    cache, client = Cache(server.url, {}), redis.from_url(server.url)
    cache.set("count", 1)
    client.lpush("default", "a message")
    cache.clear()
    assert client.keys() == [b"default"]


def test_the_backends_that_django_makes_for_each_request_share_a_connection(server):
    Cache(server.url, {}).get("count")
    before = (client := redis.from_url(server.url)).info()["total_connections_received"]
    Cache(server.url, {}).get("count")
    assert client.info()["total_connections_received"] == before
