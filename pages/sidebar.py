"""The play page's sidebar, shown on wide screens."""

from datetime import date, timedelta
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import player_of
from dailies.status import DailyStatus
from games.engine import MODES
from profiles.history import History
from trophies.cabinet import Cabinet

_RECENT_RUNS = 6


class WeekDay(NamedTuple):
    date: date
    finished: bool


@require_safe
def sidebar(request: HttpRequest) -> HttpResponse:
    """`mode` is that of the run in play, if it counts. Trophies are shown only if that mode can earn them."""
    player, mode = player_of(request), MODES.get(request.GET.get("mode", ""))
    daily_status = DailyStatus(player)
    context = {
        "mode": mode,
        "cabinet": Cabinet(player) if mode and mode.earns_trophies else None,
        "daily_status": daily_status,
        "week": _week(daily_status),
        "recent": History(player).page(1).runs[:_RECENT_RUNS],
    }
    return render(request, "pages/_sidebar.html", context)


def _week(daily_status: DailyStatus) -> list[WeekDay]:
    return [
        WeekDay(daily_status.date - timedelta(days=n), daily_status.today - n in daily_status.finished)
        for n in reversed(range(7))
    ]
