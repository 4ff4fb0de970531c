"""The calendar of puzzles, and the page of one."""

import re
from calendar import Calendar
from datetime import date, timedelta
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.dates import WEEKDAYS, WEEKDAYS_ABBR
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from accounts.http import Malformed, Missing
from accounts.visitors import player_of
from dailies.status import DailyRun, DailyStatus
from games.engine import puzzle_date, puzzle_number
from games.models import Run
from games.names import run_title

_FIRST = puzzle_date(1)
_TOO_EARLY = gettext_lazy("There is no Daily before #1, on 1 November 2026.")


class CalendarDay(NamedTuple):
    date: date
    number: int
    opened: bool
    attempt: DailyRun | None
    excused: bool


@require_safe
def month(request: HttpRequest) -> HttpResponse:
    daily_status = DailyStatus(player_of(request))
    latest = max(daily_status.date, _FIRST).replace(day=1)
    first = _month(request.GET["month"]) if "month" in request.GET else latest
    if not _FIRST <= first <= latest:
        raise Missing(_TOO_EARLY if first < _FIRST else _("No puzzle of that month has opened for you yet."))
    weeks = Calendar().monthdatescalendar(first.year, first.month)
    attempts = daily_status.recorded_between(puzzle_number(weeks[0][0]), puzzle_number(weeks[-1][-1]))
    context = {
        "daily_status": daily_status,
        "month": first,
        "weekdays": [(name, WEEKDAYS_ABBR[day][:2]) for day, name in WEEKDAYS.items()],
        "weeks": [
            [_day(daily_status, day, attempts) if day.month == first.month else None for day in week] for week in weeks
        ],
        "earlier": first - timedelta(days=1) if first > _FIRST else None,
        "later": first + timedelta(days=31) if first < latest else None,
    }
    return render(request, "dailies/calendar.html", context)


def _month(text: str) -> date:
    if not (match := re.fullmatch(r"([1-9]\d{3})-(0?[1-9]|1[0-2])", text.strip())):
        raise Malformed(_("Write the month as year and number, such as 2026-11."))
    return date(int(match[1]), int(match[2]), 1)


def _day(daily_status: DailyStatus, day: date, attempts: dict[int, DailyRun]) -> CalendarDay:
    number = puzzle_number(day)
    return CalendarDay(
        day, number, daily_status.has_opened(number), attempts.get(number), number in daily_status.excused
    )


@require_safe
def puzzle(request: HttpRequest, number: int) -> HttpResponse:
    daily_status = DailyStatus(player_of(request))
    if not daily_status.has_opened(number):
        raise Missing(
            _TOO_EARLY if number < 1 else _("Daily #%(number)d has not opened for you yet.") % {"number": number}
        )
    if attempt := daily_status.recorded_run(number):
        return redirect("run", attempt.id)
    context = {
        "daily_status": daily_status,
        "number": number,
        "title": run_title("daily", number),
        "date": puzzle_date(number),
        "records": daily_status.can_record(number),
        "half_played": Run.objects.of(daily_status.player).open_practice_of(number).exists(),
    }
    return render(request, "dailies/puzzle.html", context)


@require_safe
def dated(request: HttpRequest, day: str) -> HttpResponse:
    try:
        return puzzle(request, puzzle_number(date.fromisoformat(day)))
    except ValueError:
        raise Missing(_("There is no such date.")) from None
