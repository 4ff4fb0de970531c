"""What stalled clients cost everyone else, and what a move costs here beside the same site under Granian."""

import sys
from contextlib import ExitStack, contextmanager
from functools import partial
from statistics import median

import pytest

from tests.benchmarks.timing import medians
from tests.processes.sites import ROOT, Site
from tests.processes.stalling import hoarders, stalling
from tests.processes.visitor import Visitor
from tests.services import caddy, free_port, listening, wait_until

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


@contextmanager
def granian(site):
    """The same site's data, served with the options that suit Granian best."""
    (folder := site.folder / "granian").mkdir()
    port = free_port()
    options = f"--interface wsgi --port {port} --no-ws --workers 1 --blocking-threads 2 --backpressure 1024"
    command = [sys.executable, "-m", "granian", "config.wsgi:application", *options.split()]
    with listening(command, folder, env=site.environment | {"PYTHONPATH": str(ROOT)}) as process:
        process.port = port
        wait_until(lambda: Visitor(process).get("/healthz").status == 200, what="Granian")
        yield process


def test_a_move_is_no_slower_than_under_granian(site):
    with granian(site) as other:
        ms = medians({"serve": moving(site), "Granian": moving(other)}, 1000)
    print(f"\nA move: {ms['serve']:.2f} ms, and {ms['Granian']:.2f} ms under Granian")
    assert ms["serve"] <= ms["Granian"]
