"""Board keys, such as "classic:2026-W52" and "daily:12"."""

from datetime import UTC, datetime, timedelta

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from dailies import clock
from games.engine import MODES

PERIODS = {"all": _("All time"), "month": _("This month"), "week": _("This week")}
PERIOD_MODES = [key for key, mode in MODES.items() if mode.has_rankings and not mode.dated]
_PATTERNS = {"all": "all", "month": "%Y-%m", "week": "%G-W%V"}  # ISO weeks, which start on Monday.


def period_key(mode: str, period: str, moment: datetime) -> str:
    return f"{mode}:{moment.astimezone(UTC).strftime(_PATTERNS[period])}"


def daily_key(puzzle: int) -> str:
    return f"daily:{puzzle}"


def keys_for(mode: str, puzzle: int | None, played_at: datetime) -> list[str]:
    """The boards that a run belongs on."""
    return [daily_key(puzzle)] if puzzle else [period_key(mode, period, played_at) for period in PERIODS]


def present_keys(moment: datetime) -> list[str]:
    """The current boards: those whose period contains the moment, and today's Daily in each zone."""
    first, last = (clock.puzzle_at(moment, zone) for zone in (clock.LAST_ZONE, clock.FIRST_ZONE))
    periods = [key for mode in PERIOD_MODES for key in keys_for(mode, None, moment)]
    return [*periods, *map(daily_key, range(first, last + 1))]


def entries_on(key: str) -> Q:
    """The filter for the entries that belong on a board."""
    mode, period = key.split(":")
    if mode == "daily":
        return Q(puzzle=int(period))
    if period == "all":
        return Q(mode=mode)
    if "W" in period:
        start = datetime.fromisoformat(period).replace(tzinfo=UTC)
        end = start + timedelta(weeks=1)
    else:
        start = datetime.fromisoformat(f"{period}-01").replace(tzinfo=UTC)
        end = (start + timedelta(days=31)).replace(day=1)
    return Q(mode=mode, played_at__gte=start, played_at__lt=end)
