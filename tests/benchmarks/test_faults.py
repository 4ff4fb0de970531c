"""Faults in mid-play at full length, on the real clock. FAULT_PLAYERS and FAULT_SECONDS change the size of the run.

Afterwards every move, result, trophy and streak is compared with what the players were told.
"""

import os
import time

import pytest

from tests.processes.audit import audit, wait_for_verdicts
from tests.processes.crowd import Crowd
from tests.processes.faults import FAULTS, take_broker_down, wait_for_play
from tests.processes.sites import SET_UPS, Site

PLAYERS = int(os.environ.get("FAULT_PLAYERS", 30))
BROKER_DOWN_SECONDS = int(os.environ.get("FAULT_SECONDS", 60))


@pytest.mark.parametrize("set_up", SET_UPS)
def test_a_crowd_plays_through_every_fault(set_up):
    with Site(set_up, clock=None, durable=True, quiet=True, WEB_PROCESSES="2") as site:
        crowd = Crowd(site.start(), PLAYERS, head_start=100)
        print(f"\n{set_up}, {PLAYERS} players")
        with crowd.playing():
            wait_for_play(crowd)
            for fault in FAULTS[set_up]:
                marks, errors = [len(gamer.waits) for gamer in crowd.gamers], len(crowd.all("errors"))
                fault(site, BROKER_DOWN_SECONDS)
                wait_for_play(crowd, fault)
                longest = max(max(gamer.waits[mark:]) for gamer, mark in zip(crowd.gamers, marks, strict=True))
                retries = len(crowd.all("errors")) - errors
                print(f"  {fault.__name__}: the longest wait for a move was {longest:.2f} s; {retries} retries")
                if fault is take_broker_down:
                    assert retries == 0
                    assert longest < 3

        began = time.monotonic()
        wait_for_verdicts(site)
        print(f"  the last score was verified {time.monotonic() - began:.0f} s after play stopped")
        audit(site, crowd.gamers)
        moves, games = sum(crowd.all("batches")), sum(not game.open for game in crowd.all("games"))
        print(f"  {moves:,} moves, {games} results and their trophies and streaks: none lost or doubled")
