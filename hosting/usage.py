"""How much the site is used, day by day in UTC."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, Q
from django.utils import timezone

from games.kinds import Kind
from games.models import Run, Status

DAYS = 30
_SETTLED_AFTER = timedelta(days=2)
_KEPT_SECONDS = 6 * 3600


class DayUsage(NamedTuple):
    date: date
    players: int
    runs: int
    dailies: int


def recent_days() -> list[DayUsage]:
    """Oldest first. Older days seldom change, so they come from the cache."""
    today = timezone.localdate()
    days = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    known = cache.get("usage", {})
    counted = [DayUsage(day, *known[day]) if day in known else _count(day) for day in days]
    cache.add("usage", {day.date: day[1:] for day in counted if day.date <= today - _SETTLED_AFTER}, _KEPT_SECONDS)
    return counted


def _count(day: date) -> DayUsage:
    """A run belongs to the day it began on, and counts once it has a move."""
    start = datetime.combine(day, time(), UTC)
    begun = Run.objects.filter(created_at__gte=start, created_at__lt=start + timedelta(days=1))
    runs = begun.played_here().filter(revision__gt=0)
    dailies = Q(mode="daily", kind=Kind.RECORDED, status=Status.FINISHED)
    counts = runs.aggregate(
        players=Count("player", distinct=True), runs=Count("pk"), dailies=Count("pk", filter=dailies)
    )
    return DayUsage(day, **counts)
