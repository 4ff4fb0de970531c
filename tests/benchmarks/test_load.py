"""Players at 4 moves a second, on each set-up. LOAD_CROWD, LOAD_PLAYERS and LOAD_SECONDS change the size of a run.

LOAD_WEB_PROCESSES and LOAD_WEB_THREADS set those variables of the site.
LOAD_SEARCH=0 leaves out the search for the most players.
LOAD_AT_RANDOM=1 has the thousand press keys at random, which ends a game every half minute.
"""

import os

import pytest

from tests.benchmarks.loads import CONFIRM_SECONDS, PAGE_SECONDS, audit_all, measure, running_site
from tests.benchmarks.practised_players import Regular
from tests.processes.crowd import Crowd, Gamer
from tests.processes.sites import SET_UPS

CROWD = int(os.environ.get("LOAD_CROWD", 1000))
AT_RANDOM = bool(os.environ.get("LOAD_AT_RANDOM"))
PLAYERS = int(os.environ.get("LOAD_PLAYERS", 200))
SECONDS = int(os.environ.get("LOAD_SECONDS", 60))
TRIALS = int(os.environ.get("LOAD_SEARCH", 4))
TRIAL_SECONDS = min(SECONDS, 15)
# The allocator settles a little higher as threads and caches fill; a leak of 1 kB a request would exceed this.
GROWTH_MB = 3

pytestmark = pytest.mark.parametrize("set_up", SET_UPS)


def test_a_thousand_play_and_pages_stay_quick(set_up):
    with running_site(set_up) as site:
        figures = measure(site, crowd := Crowd(site, CROWD, kind=Gamer if AT_RANDOM else Regular), SECONDS)
        audit_all(site, crowd.gamers)
    assert figures.errors == []
    assert figures.p99 <= CONFIRM_SECONDS
    assert figures.page_p95 <= PAGE_SECONDS


def test_twenty_are_answered_move_by_move(set_up):
    with running_site(set_up) as site:
        figures = measure(site, Crowd(site, 20, head_start=100), TRIAL_SECONDS)
    assert figures.errors == []
    assert figures.longest_pace == 0
    assert figures.mean_batch < 1.1


def most_players(site, gamers, held):
    """Halve the range in short trials. Their players start in mid-game, so that games end at the usual rate."""
    low, high = (PLAYERS, 2 * PLAYERS) if held else (0, PLAYERS)
    for _ in range(TRIALS):
        crowd = Crowd(site, size := max((low + high) // 2, 1), head_start=100)
        figures = measure(site, crowd, TRIAL_SECONDS)
        low, high = (size, high) if figures.p99 < 0.25 and not figures.errors else (low, size)
        gamers += crowd.gamers
    return low


def test_a_crowd_plays_whole_games(set_up):
    with running_site(set_up) as site:
        crowd = Crowd(site, PLAYERS)
        figures, gamers = measure(site, crowd, SECONDS), list(crowd.gamers)
        # By two thirds of the way, games have begun to end, so every page in the loop has been loaded.
        settled, last = figures.memory[SECONDS * 2 // 3 - 1], figures.memory[-1]
        print(f"  web process, every 10 s: {', '.join(f'{mb:.1f}' for mb in figures.memory[9::10])} MB")
        if TRIALS:
            most = most_players(site, gamers, figures.p99 < 0.25)
            print(f"  most players with a p99 under 250 ms: {most}")
        print(f"  web process at the end: {max(p.memory_info().rss for p in site.web_processes()) / 1e6:.1f} MB")
        audit_all(site, gamers)

    assert figures.errors == []
    assert figures.p99 < 3
    assert max(figures.memory) < 120
    assert last - settled < GROWTH_MB
