"""/metrics/site: queues, rooms and verdicts. They are read when asked for, so every machine gives the same figures."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from django.core.cache import cache
from django.db.models import Count, Min, Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.text import slugify
from prometheus_client import CollectorRegistry, Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from hosting.models import Check
from rankings.models import Entry
from rooms.models import Room, Round
from server.http.middleware import View
from server.metrics import scraping
from server.tasks import backlogs, heartbeat_key


def middleware(get_response: View) -> View:
    """Like /healthz, it is answered ahead of the checks on the host's name, https and membership."""
    registry = CollectorRegistry()
    registry.register(_Site())

    def answer(request: HttpRequest) -> HttpResponse:
        is_scrape = request.path.rstrip("/") == "/metrics/site"
        return scraping.answer(request, registry) if is_scrape else get_response(request)

    return answer


class _Site(Collector):
    def collect(self) -> list[Metric]:
        return [*_queues(), _workers(), *_rooms(), *_verdicts()]


def _queues() -> Iterator[Metric]:
    pending, ages, failed = {}, {}, {}
    for backlog in backlogs():
        given_up = list(backlog.task_retries.failed().values_list("key", flat=True))
        waiting = backlog.rows.exclude(pk__in=given_up).aggregate(count=Count("pk"), since=Min("queued_at"))
        work = slugify(backlog.name).replace("-", "_")
        pending[work], ages[work] = waiting["count"], _age(waiting["since"])
        failed[work] = backlog.rows.filter(pk__in=given_up).count()
    yield _gauge("queue_pending", "Work that waits for a worker.", "work", pending)
    yield _gauge("queue_age_seconds", "How long ago the oldest pending work was queued.", "work", ages)
    yield _gauge("queue_failed", "Work that was given up, until staff retry it.", "work", failed)


def _workers() -> Metric:
    heartbeats = {backlog.queue: cache.get(heartbeat_key(backlog.queue)) for backlog in backlogs()}
    ages = {queue: _age(moment) if moment else float("inf") for queue, moment in heartbeats.items()}
    return _gauge("heartbeat_age_seconds", "How long ago a worker took one of beat's sweeps.", "queue", ages)


def _rooms() -> Iterator[Metric]:
    live = Round.objects.filter(ends_at__gt=timezone.now())
    counts = live.aggregate(rooms=Count("room", distinct=True), players=Count("tries__seat", distinct=True))
    states = {"playing": counts["rooms"], "idle": max(Room.objects.count() - counts["rooms"], 0)}
    yield _gauge("rooms", "Rooms, by whether a round is on or counting down.", "state", states)
    yield GaugeMetricFamily("twofold_room_players", "Players in those rounds.", counts["players"])


def _verdicts() -> Iterator[Metric]:
    entries = dict.fromkeys(Entry.Status.values, 0) | dict(Entry.objects.values_list("status").annotate(Count("pk")))
    yield _gauge("scores", "Scores sent to the rankings, by the verdict of their replay.", "verdict", entries)
    checks = Check.objects.aggregate(
        pending=Count("pk", filter=Q(queued_at__isnull=False)),
        passed=Count("pk", filter=Q(queued_at=None, finding="")),
        flagged=Count("pk", filter=~Q(finding="")),
    )
    yield _gauge("fair_play_checks", "Fair-play checks, by verdict.", "verdict", checks)
    yield GaugeMetricFamily("twofold_held_scores", "Flagged scores that wait for staff.", Check.objects.held().count())


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    gauge = GaugeMetricFamily(f"twofold_{name}", meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge


def _age(moment: datetime | None) -> float:
    return max((timezone.now() - moment).total_seconds(), 0) if moment else 0
