"""What stalled clients cost everyone else.

A move and the rankings page are timed with and without them, in turns, both directly and through deploy/Caddyfile.
"""

from contextlib import ExitStack
from functools import partial
from statistics import median

import pytest

from tests.benchmarks.timing import medians
from tests.processes.sites import Site
from tests.processes.stalling import hoarders, stalling
from tests.processes.visitor import Visitor
from tests.services import caddy

TURNS = 3


@pytest.fixture(scope="module")
def site():
    with Site(clock=None, durable=True, quiet=True, WEB_PROCESSES="") as site:
        site.start("web")
        site.sessions = hoarders(site, rounds=2 * TURNS)
        yield site


def moving(server):
    """A job that makes one move, in a run that is replaced as it ends."""
    visitor, games = Visitor(server), []

    def prepare():
        if not games or games[-1].is_over:
            games.append(visitor.new_game("relaxed"))
        return partial(visitor.play, games[-1])

    return prepare


@pytest.mark.parametrize("way", ["directly", "through Caddy"])
def test_100_stalled_uploads_and_20_unread_downloads_at_most_double_a_request(site, way):
    with ExitStack() as stack:
        server = site if way == "directly" else stack.enter_context(caddy(site.folder / "caddy", site.port))
        reader = Visitor(server)
        jobs = {"move": moving(server), "rankings page": lambda: partial(reader.get, "/rankings/")}
        usual, stalled = [], []
        for _ in range(TURNS):
            usual.append(medians(jobs, 60))
            with stalling(server.port, site.sessions):
                stalled.append(medians(jobs, 60))
    ratios = []
    for name in jobs:
        before, during = (median(turn[name] for turn in turns) for turns in (usual, stalled))
        ratios.append(during / before)
        print(f"\n{way}, {name}: {before:.2f} ms, and {during:.2f} ms among them: {ratios[-1]:.2f} times")
    assert max(ratios) <= 2
