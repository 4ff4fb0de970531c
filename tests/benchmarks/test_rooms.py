"""Live rooms under load, with the generator on the same cores. Every player also listens, as their page does.

The clients are scripts, so drawing is not timed.
"""

import random
import selectors
import time
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from statistics import quantiles
from threading import Event

import pytest

from tests.processes.rooms import Guest, Host, Stream
from tests.processes.sites import SET_UPS, Site
from tests.processes.visitor import HTMX, Visitor, confirm

SECONDS = 20
MOVES_A_SECOND = 4
PAGES = ["/", "/rankings/", "/help/"]


@pytest.fixture(scope="module", params=SET_UPS)
def site(request):
    with Site(request.param, clock=None, durable=True, quiet=True, WEB_PROCESSES="") as site:
        site.name = "PostgreSQL" if site.postgres else "SQLite"
        yield site.start("web")


def p95(values):
    return quantiles(values, n=20)[-1]


def cpu_seconds(site):
    return sum(sum(process.cpu_times()[:2]) for process in site.web_processes())


@contextmanager
def discarding(streams):
    """Read these streams' sockets on one thread, without parsing, so that the generator stays cheap."""
    selector, done = selectors.DefaultSelector(), Event()

    def read():
        while not done.is_set():
            for key, _ in selector.select(0.1):
                key.fileobj.recv(1 << 16)

    for stream in streams:
        selector.register(stream.socket, selectors.EVENT_READ)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(read)
        try:
            yield
        finally:
            done.set()
    for stream in streams:
        stream.close()


class Racer:
    """Presses keys by the clock, and sends them at the server's pace."""

    def __init__(self, site, code, nickname):
        self.guest = Guest(site).join(code, nickname)
        self.stream = Stream(site, code, visitor=self.guest)
        self.presses = []  # When each key was pressed, and the board after it.

    def get_ready(self):
        """A round begins when the page has its run, and its reading of the server's clock says so."""
        starts_at = self.stream.until(lambda room: room["round"])["round"]["startsAt"] / 1000
        self.guest.connection.close()
        self.game = self.guest.fetch_game()
        self.began = max(starts_at - self.stream.clock_offset, time.monotonic())

    def play(self):
        game, resting_until = self.game, 0
        due, last = self.began + random.random() / MOVES_A_SECOND, self.began + SECONDS - 1
        while due < last and not game.is_over:
            send_at, moves = max(due, resting_until, time.monotonic()), ""
            while due <= send_at and (key := game.press()):
                self.presses.append((due, game.state.cells))
                moves, due = moves + key, due + 1 / MOVES_A_SECOND
            time.sleep(max(send_at - time.monotonic(), 0))
            answer = self.guest.post(f"/games/{game.id}/moves/", HTMX, revision=game.revision, moves=moves)
            resting_until = time.monotonic() + int(answer.headers["Twofold-Pace"]) / 1000
            confirm(game, moves, answer)


class Class:
    """A room with its players and a projector."""

    def __init__(self, site, size):
        self.host = Host(site).open(SECONDS)
        self.racers = [Racer(site, self.host.code, f"Pupil {random.random():.8f}") for _ in range(size)]
        self.projector, self.seen = Stream(site, self.host.code, "?boards"), []

    def watch(self):
        for room in self.projector:
            self.seen.append((time.monotonic(), room))
            if room["final"]:
                break
        self.projector.close()

    def delays(self):
        """For each key, how long until the projector had that board or a later one."""
        boards = [{row["nickname"]: tuple(row["cells"]) for row in room["standings"]} for _, room in self.seen]
        for racer in self.racers:
            numbers = {cells: number for number, (_, cells) in enumerate(racer.presses)}
            shown = [numbers.get(each[racer.guest.nickname], -1) for each in boards]
            for number, (pressed, _) in enumerate(racer.presses):
                index = bisect_left(shown, number)
                yield self.seen[index][0] - pressed if index < len(shown) else SECONDS  # Or it came too late to count.


def browse(site, until):
    visitor, paths, times = Visitor(site), cycle(PAGES), []
    while (began := time.monotonic()) < until:
        assert visitor.get(next(paths)).status == 200
        times.append(time.monotonic() - began)
        time.sleep(0.2)
    return times


@pytest.mark.parametrize(("rooms", "size", "limit"), [(3, 30, 1), (1, 100, 2)], ids=["three of 30", "one of 100"])
def test_a_move_reaches_the_projector_in_time(site, rooms, size, limit):
    classes = [Class(site, size) for _ in range(rooms)]
    racers = [racer for each in classes for racer in each.racers]
    with ThreadPoolExecutor(len(racers) + rooms) as pool:
        watching = [pool.submit(each.watch) for each in classes]
        ready = pool.map(Racer.get_ready, racers)
        for each in classes:
            each.host.start()
        list(ready)
        with discarding([racer.stream for racer in racers]):
            playing, cpu = pool.map(Racer.play, racers), cpu_seconds(site)
            time.sleep(max(racers[0].began - time.monotonic(), 0))
            pages = browse(site, racers[0].began + SECONDS - 1)
            list(playing)
            cpu = cpu_seconds(site) - cpu
            for each in watching:
                each.result()
    delays = [delay for each in classes for delay in each.delays()]
    spread = max(max(starts := [racer.began for racer in each.racers]) - min(starts) for each in classes)
    print(
        f"\n{site.name}, {rooms} × {size}: {len(delays):,} moves reach the projector in {p95(delays):.2f} s (p95), "
        f"pages take {p95(pages):.2f} s (p95), starts are {1000 * spread:.0f} ms apart, "
        f"and the web processes use {cpu / (SECONDS - 1):.0%} of a core"
    )
    assert p95(delays) <= limit
    assert p95(pages) <= 0.5
    assert spread <= 0.25


def test_500_idle_listeners_cost_under_a_twentieth_of_a_core(site):
    codes = [Host(site).open().code for _ in range(17)]
    guests = [Guest(site).join(codes[number % len(codes)], f"Pupil {random.random():.8f}") for number in range(500)]
    with discarding([Stream(site, guest.code, visitor=guest) for guest in guests]):
        time.sleep(1)
        before = cpu_seconds(site)
        time.sleep(15)  # Each is sent the clock once in this time.
        share = (cpu_seconds(site) - before) / 15
        held = site.value("SELECT count(*) FROM pg_stat_activity WHERE datname = 'twofold'") if site.postgres else 0
    print(f"\n{site.name}: 500 idle listeners cost {share:.1%} of a core" + f", with {held} connections" * bool(held))
    assert share < 0.05
    assert held < 20  # The pools' own, which are bounded whoever listens.
