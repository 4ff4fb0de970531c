"""A site on several machines, behind deploy/Caddyfile. tests/benchmarks/test_cluster.py times it under faults."""

import json
import re

import pytest

from tests.helpers import vectors
from tests.processes.cluster.hosts import Cluster, scrape, total
from tests.processes.cluster.rounds import Round
from tests.processes.sites import NOON
from tests.processes.visitor import Visitor
from tests.services import wait_until

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def cluster():
    with Cluster(NOON, EQUAL_PRIORITIES="1") as cluster:
        yield cluster


@pytest.fixture(autouse=True)
def _logs(cluster):
    """pytest shows them beside a test that failed."""
    seen = [len(host.log) for host in cluster.hosts]
    yield
    for host, start in zip(cluster.hosts, seen, strict=True):
        print(host.address, *host.only, host.log[start:])


@pytest.fixture(scope="module")
def ada(cluster):
    return Visitor(cluster).sign_up("ada")


@pytest.fixture(scope="module")
def sprint(ada):
    game = ada.play_out("sprint")
    wait_until(lambda: ada.get("/api/v1/rankings/sprint/").json()["me"], 60, "the verdict")
    return game


def on_each_web_host(cluster, session=None):
    return [Visitor(host, session) for host in cluster.webs]


def test_machines_that_start_together_apply_each_migration_once(cluster):
    assert cluster.value("SELECT count(*) - count(DISTINCT (app, name)) FROM django_migrations") == 0
    assert [host.only for host in cluster.hosts if "Traceback" in host.log] == []


def test_a_sign_in_holds_on_every_web_host(cluster, ada):
    visitors = on_each_web_host(cluster, ada.cookies["sessionid"])
    assert [visitor.get("/api/v1/me/").json().get("username") for visitor in visitors] == ["ada", "ada"]


def test_the_moves_of_one_game_go_to_both_web_hosts_and_are_counted_once(cluster, ada):
    game, before = ada.new_game("relaxed"), [host.moves_served() for host in cluster.webs]
    for _ in range(30):
        ada.play(game)
    shares = [host.moves_served() - earlier for host, earlier in zip(cluster.webs, before, strict=True)]
    assert sum(shares) == 30
    assert 0 not in shares


def test_every_web_host_deals_the_same_daily(cluster):
    assert len({visitor.new_game("daily").seed for visitor in on_each_web_host(cluster)}) == 1


def test_every_web_host_serves_the_same_service_worker(cluster):
    first, second = (visitor.get("/sw.js").text for visitor in on_each_web_host(cluster))
    assert "const RELEASE" in first
    assert first == second


def test_the_files_that_one_web_host_names_are_on_the_other(cluster):
    first, second = on_each_web_host(cluster)
    names = json.loads(re.match("const RELEASE = (.*);", first.get("/sw.js").text)[1])["assets"]
    assert {second.request("HEAD", name).status for name in names} == {200}


def test_the_web_hosts_share_one_count_of_a_limit(cluster, ada):
    visitors = on_each_web_host(cluster, ada.cookies["sessionid"])
    assert [visitor.get("/settings/data.json").status for visitor in visitors * 6] == [200] * 10 + [429] * 2


def test_a_verdict_on_a_worker_host_is_in_the_metrics_of_every_web_host(cluster, sprint):
    counts = [total(scrape(host, "/metrics/site"), "twofold_scores", verdict="verified") for host in cluster.webs]
    assert counts == [1, 1]


def test_a_game_is_reviewed_on_a_worker_host(ada, sprint):
    ada.wait_for_review(sprint.id, 240)


def test_a_game_that_is_imported_on_one_web_host_is_reviewed_through_the_proxy(cluster, ada):
    first, _ = on_each_web_host(cluster, ada.cookies["sessionid"])
    record = vectors("long-classic")
    answer = first.request("POST", "/api/v1/imports/", json.dumps(record | {"moves": record["moves"][:60]}), JSON)
    assert answer.status == 201, answer.text
    ada.wait_for_review(answer.json()["id"], 240)


def test_a_machine_that_vanishes_in_a_transaction_does_not_keep_its_player_from_moving(cluster):
    game = (guest := Visitor(cluster.webs[0])).new_game()
    player, machine = cluster.value(f"SELECT player_id FROM games_run WHERE id = '{game.id}'"), cluster.network.add()
    with cluster.locking(machine, player):
        cluster.network.unplug(machine)
        assert guest.play(game).revision == 1


def test_a_round_goes_on_when_a_web_host_loses_power(cluster):
    round = Round(cluster)
    cluster.skip(5)
    with round.playing():
        cluster.cut_power(cluster.webs[0])
        before = [len(player.batches) + 2 for player in round.players]
        for player, count in zip(round.players, before, strict=True):
            wait_until(lambda: len(player.batches) >= count, 60, "play to resume")  # noqa: B023
