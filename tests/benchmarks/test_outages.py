"""How long a player waits while the database or the broker is away."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.processes.faults import broker_down, time_a_visit
from tests.processes.sites import SET_UPS, Site
from tests.processes.visitor import Visitor


def seconds_to_refuse(site, session, paths):
    """Ask for all the paths at once."""
    began = time.monotonic()
    with ThreadPoolExecutor(len(paths)) as pool:
        assert set(pool.map(lambda path: Visitor(site, session).get(path).status, paths)) == {503}
    return time.monotonic() - began


def guest_session(site):
    guest = Visitor(site)
    guest.new_game()
    return guest.cookies["sessionid"]


def test_a_paused_postgresql_is_told_to_everyone_within_ten_seconds():
    with Site("hosted", quiet=True) as site:
        session = guest_session(site.start("web"))
        with site.postgres.paused():
            seconds = seconds_to_refuse(site, session, ["/", "/api/v1/games/", "/healthz"] * 10)
    print(f"\nPostgreSQL paused: {seconds:.1f} s")
    assert seconds < 10


def test_a_stopped_postgresql_costs_a_request_only_one_wait_for_the_pool():
    with Site("hosted", quiet=True, WEB_THREADS="6") as site:
        session = guest_session(site.start("web"))
        site.postgres.stop()
        seconds = seconds_to_refuse(site, session, ["/", "/stats/", "/api/v1/games/", "/healthz"])
    print(f"\nPostgreSQL stopped: {seconds:.1f} s")
    assert seconds < 9


def test_a_redis_that_hangs_holds_nobody_up_for_long():
    with Site("hosted", quiet=True) as site:
        Visitor(site.start("web")).sign_up("ada")
        site.redis.process.send_signal(signal.SIGSTOP)
        seconds = max(max(time_a_visit(site, "ada")[1].values()) for _ in range(2))
    print(f"\nRedis paused: {seconds:.1f} s")
    assert seconds < 4


@pytest.mark.parametrize("set_up", SET_UPS)
def test_with_the_broker_down_play_stays_quick(set_up):
    with Site(set_up, quiet=True) as site:
        Visitor(site.start("web")).sign_up("ada")
        with broker_down(site):
            seconds = max(time_a_visit(site, "ada")[1].values())
    print(f"\n{set_up}, the broker down: {seconds:.1f} s")
    assert seconds < 4
