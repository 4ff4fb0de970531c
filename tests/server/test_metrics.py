"""/metrics/site. tests/processes/test_metrics.py has /metrics, which only `serve` answers."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from games.models import Run, TaskRetry
from hosting.models import Check
from play.tasks import verify
from rankings.models import Entry
from server.tasks import heartbeat_key
from tests.helpers import play_out, start
from tests.processes.cluster.hosts import total
from tests.rooms.conftest import clock, party  # noqa: F401

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]
TOKEN = {"Authorization": "Bearer token"}


@pytest.fixture
def metrics(settings, client):
    settings.METRICS_TOKEN = "token"
    settings.MIDDLEWARE = ["server.metrics.site.middleware", *settings.MIDDLEWARE]

    def read(name, **labels):
        families = text_string_to_metric_families(client.get("/metrics/site", headers=TOKEN).text)
        samples = [sample for family in families for sample in family.samples if sample.name == f"twofold_{name}"]
        assert any(labels.items() <= sample.labels.items() for sample in samples)
        return total(samples, f"twofold_{name}", **labels)

    return read


@pytest.fixture
def run(rival, clock):  # noqa: F811
    return play_out(start(rival, "sprint"))


@pytest.mark.parametrize("path", ["/metrics", "/metrics/site"])
@pytest.mark.parametrize("header", ["Bearer ", "Bearer token"])
def test_with_no_token_set_there_is_no_such_page(client, path, header):
    assert client.get(path, headers={"Authorization": header}).status_code == 404


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer toke", "Bearer tökén", "Basic token"])
def test_a_scrape_needs_the_token(metrics, client, header):
    assert client.get("/metrics/site", headers={"Authorization": header}).status_code == 401


def test_a_queue_is_as_old_as_its_oldest_work(metrics, run, clock):  # noqa: F811
    clock.shift(40)
    assert metrics("queue_pending", work="scores_to_verify") == 1
    assert metrics("queue_age_seconds", work="scores_to_verify") == 40


def test_work_that_was_given_up_no_longer_ages_its_queue(metrics, run, clock):  # noqa: F811
    TaskRetry.objects.create(task=verify.name, key=str(run.pk), failed_at=timezone.now())
    clock.shift(40)
    assert metrics("queue_age_seconds", work="scores_to_verify") == 0
    assert metrics("queue_failed", work="scores_to_verify") == 1


def test_a_worker_that_was_never_heard_from_is_endlessly_late(metrics, clock):  # noqa: F811
    cache.set(heartbeat_key("default"), timezone.now() - timedelta(seconds=20))
    assert metrics("heartbeat_age_seconds", queue="default") == 20
    assert metrics("heartbeat_age_seconds", queue="coach") == float("inf")


def test_a_rejected_score_is_counted_once_however_often_its_task_runs(metrics, run):
    Entry.objects.update(score=run.score + 4)
    verify(run.pk)
    verify(run.pk)
    assert [metrics("scores", verdict=verdict) for verdict in ("pending", "verified", "rejected")] == [0, 0, 1]


@pytest.mark.parametrize(
    ("found", "verdict"),
    [({}, "pending"), ({"queued_at": None}, "passed"), ({"queued_at": None, "finding": "par"}, "flagged")],
)
def test_a_fair_play_check_has_one_verdict(metrics, run, found, verdict):
    Check.objects.create(run=run, **found)
    assert metrics("fair_play_checks", verdict=verdict) == metrics("fair_play_checks") == 1


def test_a_held_score_waits_for_staff(metrics, run):
    Check.objects.create(run=run, queued_at=None, finding="par")
    Run.objects.update(held=True)
    assert metrics("held_scores") == 1


def test_a_room_is_playing_from_its_countdown(metrics, party):  # noqa: F811
    party.count_down()
    assert [metrics("rooms", state="playing"), metrics("rooms", state="idle"), metrics("room_players")] == [1, 0, 3]


def test_a_room_is_idle_once_its_round_has_ended(metrics, party):  # noqa: F811
    party.start().end()
    assert [metrics("rooms", state="playing"), metrics("rooms", state="idle"), metrics("room_players")] == [0, 1, 0]
