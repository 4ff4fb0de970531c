"""One cluster: its cost for each player, and its faults in mid-play. CLUSTER_CROWDS sets the two sizes of crowd.

It runs no coach, which takes whatever time is left over.

A host that is lost has its packets dropped, so its connections hang and are never closed.
"""

import os
import time
from contextlib import contextmanager
from statistics import median

import psutil
import psycopg
import pytest

from tests.benchmarks.practised_players import Regular
from tests.processes.audit import audit, wait_for_verdicts
from tests.processes.cluster.hosts import Cluster, cpu_seconds
from tests.processes.cluster.rounds import Round
from tests.processes.crowd import Crowd, Gamer
from tests.processes.faults import wait_for_play
from tests.services import wait_until

CROWDS = [int(size) for size in os.environ.get("CLUSTER_CROWDS", "100 300").split()]
CROWD_SECONDS, IDLE_SECONDS, FULL_PACE = 32, 5, 4
FAULT_SECONDS, RESUME_SECONDS = 12, 10  # Play must resume while the fault lasts.
DELAY = 0.020


@pytest.fixture(scope="module")
def cluster():
    with Cluster(clock=None, durable=True, coach=False) as cluster:
        cluster.gamers = []
        yield cluster


class Paced:
    """Waits at least this long between batches, so that the figures do not depend on how busy the site is."""

    least_pace = 1

    def _send(self, *arguments, **fields):
        super()._send(*arguments, **fields)
        self.resting_until = max(self.resting_until, time.monotonic() + self.least_pace)


class Hasty(Paced, Gamer):
    """Its games end within seconds, so that results, trophies and streaks are earned during every fault."""


class OnAFullSite(Paced, Regular):
    least_pace = FULL_PACE


class Steady(Regular):
    """It plays a Classic from its start."""

    def begin(self, moves=0):
        self.modes = iter(["classic"])
        Gamer.begin(self)

    def send_a_batch(self):
        self._send(self.games[0], self.games[0].press(4), [])


def cores_used(cluster, seconds):
    tiers = {
        "web": [host.process for host in cluster.webs],
        "workers": [host.process for host in cluster.workers],
        "PostgreSQL": [psutil.Process(int((cluster.postgres.folder / "data/postmaster.pid").read_text().split()[0]))],
        "Redis": [psutil.Process(cluster.redis.process.pid)],
        "Caddy": [cluster.proxy],
    }
    before, began = {tier: sum(map(cpu_seconds, each)) for tier, each in tiers.items()}, time.monotonic()
    time.sleep(seconds)
    return {tier: (sum(map(cpu_seconds, tiers[tier])) - before[tier]) / (time.monotonic() - began) for tier in tiers}


def cost_for_each_player(cluster, size, idle):
    """Milliseconds of CPU a second, above what the idle site takes."""
    crowd = Crowd(cluster, size, kind=OnAFullSite)
    for number, gamer in enumerate(crowd.gamers):
        gamer.resting_until = time.monotonic() + FULL_PACE * number / size
    cluster.gamers += crowd.gamers
    with crowd.playing():
        used = cores_used(cluster, CROWD_SECONDS)
    cost = {tier: 1000 * (used[tier] - idle[tier]) / size for tier in used}
    print(
        f"  {size} players: {', '.join(f'{tier} {ms:.3f}' for tier, ms in cost.items())} ms a second each;",
        f"{len(crowd.all('batches'))} batches, {sum(not game.open for game in crowd.all('games'))} games ended",
    )
    return cost, crowd.all("errors")


def seconds_for(action):
    began = time.monotonic()
    action()
    return time.monotonic() - began


def test_a_batch_takes_at_most_six_round_trips_to_a_distant_database(cluster):
    cluster.gamers += (pair := Crowd(cluster, 2, kind=Steady).gamers)
    batch = pair[0].send_a_batch  # The member's.
    near = [seconds_for(batch) for _ in range(30)][15:]
    with cluster.network.delayed(cluster.database_machine, DELAY):
        with psycopg.connect(host=cluster.database_machine.address, user="postgres", autocommit=True) as database:
            round_trip = median(seconds_for(lambda: database.execute("SELECT 1")) for _ in range(20))
        far = [seconds_for(batch) for _ in range(20)]
    print(
        f"\nA batch: {median(near) * 1000:.0f} ms nearby, and {median(far) * 1000:.0f} ms with a round trip of",
        f"{round_trip * 1000:.1f} ms: {median(far) / round_trip:.1f} of them (least {min(far) / round_trip:.1f})",
    )
    assert median(far) <= 6 * round_trip


def test_a_player_costs_no_more_in_a_larger_crowd(cluster):
    idle = cores_used(cluster, IDLE_SECONDS)
    print(f"\n  Idle: {', '.join(f'{tier} {cores:.1%}' for tier, cores in idle.items())} of a core")
    (small, few), (large, many) = (cost_for_each_player(cluster, size, idle) for size in CROWDS)
    assert few + many == []
    assert sum(large.values()) <= 1.25 * sum(small.values())


@contextmanager
def a_web_host_loses_power(cluster, player):
    """At the worst moment: it holds the lock of a player in the round."""
    with cluster.locking(cluster.webs[0].machine, player):
        cluster.cut_power(cluster.webs[0])
        yield


@contextmanager
def a_new_web_host_starts(cluster, _player):
    cluster.spare.switch_on()
    wait_until(cluster.spare.is_up, 120, "the new host")
    yield
    assert cluster.spare.moves_served()


@contextmanager
def a_worker_is_cut_off_from_postgresql(cluster, player):
    worker = cluster.workers[0].machine
    with cluster.locking(worker, player), cluster.network.cut(worker, cluster.database_machine):
        yield


@contextmanager
def a_web_host_is_cut_off_from_redis(cluster, _player):
    with cluster.network.cut(cluster.webs[1].machine, cluster.redis_machine):
        yield
    assert "The shared cache has failed" in cluster.webs[1].log


@contextmanager
def the_database_is_20_ms_away(cluster, _player):
    with cluster.network.delayed(cluster.database_machine, DELAY):
        yield


@contextmanager
def beat_runs_twice(cluster, _player):
    """It goes on for the rest of the test."""
    wait_until(cluster.add("beat").switch_on().is_up, 120, "the second beat")
    yield


FAULTS = [
    beat_runs_twice,
    a_worker_is_cut_off_from_postgresql,
    a_web_host_is_cut_off_from_redis,
    the_database_is_20_ms_away,
    a_web_host_loses_power,
    a_new_web_host_starts,
]


@pytest.mark.parametrize("fault", FAULTS)
def test_play_and_rooms_resume_by_themselves(cluster, fault):
    round, crowd = Round(cluster), Crowd(cluster, 8, pace=12, head_start=60, kind=Hasty)
    cluster.gamers += crowd.gamers
    with round.playing(), crowd.playing():
        cluster.gamers += round.players
        with fault(cluster, int(round.players[0].owner)):
            time.sleep(FAULT_SECONDS)
        wait_for_play(crowd)
    longest_wait = max(wait for gamer in [*crowd.gamers, *round.players] for wait in gamer.waits)
    print(
        f"\n{fault.__name__}: the longest wait for a move {longest_wait:.1f} s, and for a room's screen",
        f"{round.longest_silence():.1f} s; {sum(not game.open for game in crowd.all('games'))} games ended;",
        f"failed requests: {[error for gamer in [*crowd.gamers, *round.players] for error in gamer.errors]}",
    )
    assert longest_wait <= RESUME_SECONDS
    assert round.longest_silence() <= RESUME_SECONDS


def test_every_confirmed_move_result_trophy_and_streak_is_there_exactly_once(cluster):
    print(f"\nThe last verdict came {seconds_for(lambda: wait_for_verdicts(cluster)):.0f} s later")
    audit(cluster, cluster.gamers)
    tables = ["games_run", "rankings_entry", "dailies_streak", "trophies_award"]
    counts = {table: cluster.value(f"SELECT count(*) FROM {table}") for table in tables}
    print(f"{sum(len(game.moves) for gamer in cluster.gamers for game in gamer.games)} moves, {counts}")
    assert 0 not in counts.values()
