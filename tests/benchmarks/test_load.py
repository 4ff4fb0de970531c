"""Players at 4 moves a second, on each set-up. LOAD_PLAYERS and LOAD_SECONDS change the size of the run.

WEB_PROCESSES and WEB_THREADS are passed on to the site; LOAD_SEARCH=0 leaves out the search for the most players.
"""

import os
import time
from statistics import mean
from typing import NamedTuple

import pytest

from tests.processes.audit import audit
from tests.processes.crowd import Crowd
from tests.processes.sites import SET_UPS, Site
from tests.services import wait_until

PLAYERS = int(os.environ.get("LOAD_PLAYERS", 200))
SECONDS = int(os.environ.get("LOAD_SECONDS", 60))
TRIALS = int(os.environ.get("LOAD_SEARCH", 4))
TRIAL_SECONDS = min(SECONDS, 15)
TUNING = {name: os.environ.get(name, "") for name in ("WEB_PROCESSES", "WEB_THREADS")}
# The allocator settles a little higher as threads and caches fill; a leak of 1 kB a request would exceed this.
GROWTH_MB = 3


class Figures(NamedTuple):
    p50: float
    p99: float
    errors: list
    memory: list


def measure(site, crowd, seconds):
    """Let the crowd play, noting the largest web process's megabytes each second."""
    processes, memory, client_began = site.web_processes(), [], time.process_time()
    with crowd.playing():
        began = time.monotonic()
        for second in range(1, seconds + 1):
            time.sleep(max(began + second - time.monotonic(), 0))
            memory.append(max(process.memory_info().rss for process in processes) / 1e6)
    waits, batches = sorted(crowd.all("waits")), crowd.all("batches")
    figures = Figures(waits[len(waits) // 2], waits[len(waits) * 99 // 100], crowd.all("errors"), memory)
    print(
        f"  {len(crowd.gamers)} players, {seconds} s: "
        f"p50 {figures.p50 * 1000:.0f} ms, p99 {figures.p99 * 1000:.0f} ms, "
        f"mean batch {mean(batches):.2f}, {len(waits) / seconds:.0f} moves/s, {len(batches) / seconds:.0f} requests/s, "
        f"{sum(not game.open for game in crowd.all('games'))} games finished, {len(figures.errors)} errors, "
        f"client {(time.process_time() - client_began) / seconds:.0%} of a core"
    )
    return figures


def most_players(site, gamers, held):
    """Halve the range in short trials. Their players start in mid-game, so that games end at the usual rate."""
    low, high = (PLAYERS, 2 * PLAYERS) if held else (0, PLAYERS)
    for _ in range(TRIALS):
        crowd = Crowd(site, size := max((low + high) // 2, 1), head_start=100)
        figures = measure(site, crowd, TRIAL_SECONDS)
        low, high = (size, high) if figures.p99 < 0.25 and not figures.errors else (low, size)
        gamers += crowd.gamers
    return low


@pytest.mark.parametrize("set_up", SET_UPS)
def test_a_crowd_plays_whole_games(set_up):
    with Site(set_up, clock=None, durable=True, quiet=True, **TUNING) as site:
        site.start()
        # The coach's first start compiles its search, which a running site has behind it.
        wait_until(lambda: site.value("SELECT count(lines) FROM games_yardstick"), 300, "the coach")
        print(f"\n{set_up}, {len(site.web_processes())} web processes on {os.cpu_count()} cores")
        crowd = Crowd(site, PLAYERS)
        figures, gamers = measure(site, crowd, SECONDS), list(crowd.gamers)
        # By two thirds of the way, games have begun to end, so every page in the loop has been loaded.
        settled, last = figures.memory[SECONDS * 2 // 3 - 1], figures.memory[-1]
        print(f"  web process, every 10 s: {', '.join(f'{mb:.1f}' for mb in figures.memory[9::10])} MB")
        if TRIALS:
            most = most_players(site, gamers, figures.p99 < 0.25)
            print(f"  most players with a p99 under 250 ms: {most}")
        print(f"  web process at the end: {max(p.memory_info().rss for p in site.web_processes()) / 1e6:.1f} MB")
        site.role("coach").suspend()  # Its backlog of Sprint seeds would only slow the audit.
        audit(site, gamers)
        print(f"  all {sum(len(gamer.games) for gamer in gamers)} runs equal their replays and what players were told")
        assert "Traceback" not in site.log

    assert figures.errors == []
    assert figures.p99 < 3
    assert max(figures.memory) < 120
    assert last - settled < GROWTH_MB
