"""Faults in mid-play. tests/benchmarks/test_faults.py does the same at full length."""

import signal

from tests.processes.audit import audit
from tests.processes.crowd import Crowd
from tests.processes.faults import FAULTS, time_a_visit, wait_for_play
from tests.processes.sites import Site
from tests.processes.visitor import Visitor
from tests.services import wait_until


def test_nothing_confirmed_is_lost_or_doubled_and_play_resumes_by_itself(set_up):
    with Site(set_up, WEB_PROCESSES="2") as site:
        crowd = Crowd(site.start("web", "worker", "beat"), 6, pace=40)
        with crowd.playing():
            wait_for_play(crowd)
            for fault in FAULTS[set_up]:
                fault(site, 3)
                wait_for_play(crowd, fault)
            wait_until(lambda: all(len(gamer.games) > 2 for gamer in crowd.gamers), 60, "two whole games each")
        assert crowd.all("errors")
        assert crowd.all("trophies")
        site.skip(90)  # To the sweep, which queues what the faults lost.
        audit(site, crowd.gamers)


def test_a_redis_that_hangs_stops_no_sign_in_or_game():
    with Site("hosted") as site:
        Visitor(site.start("web")).sign_up("ada")
        site.redis.process.send_signal(signal.SIGSTOP)
        game, _ = time_a_visit(site, "ada")
        assert not game.open
        assert "Could not queue play.tasks.verify" in site.log
