"""Which day or week of a club's boards a URL names, and the previous and next ones."""

from datetime import date, timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.http import Missing
from clubs.boards import WEEK
from dailies import clock
from dailies.status import DailyStatus
from games.engine import puzzle_date


class Week(NamedTuple):
    monday: date
    earlier: date | None
    later: date | None

    @property
    def sunday(self) -> date:
        return self.monday + timedelta(days=6)


def puzzle(daily_status: DailyStatus, number: int | None) -> int:
    """The viewer's puzzle of today, or any that has opened somewhere: a friend to the east may be a day ahead."""
    if number is None:
        return max(daily_status.today, 1)
    if not 1 <= number <= max(clock.puzzle_at(daily_status.now, clock.FIRST_ZONE), 1):
        raise Missing(_("Daily #%(number)d has not opened anywhere.") % {"number": number})
    return number


def week(daily_status: DailyStatus, day: str | None, dated: bool) -> Week:
    """The week that holds a day. The present one follows the viewer's Daily if `dated`, and otherwise UTC."""
    present = _monday(daily_status.date if dated else daily_status.now.date())
    first = min(_monday(puzzle_date(1)), present)
    last = max(_monday(daily_status.now.astimezone(clock.FIRST_ZONE).date()), present)
    try:
        monday = _monday(date.fromisoformat(day)) if day else present
    except ValueError:
        raise Missing(_("There is no such day.")) from None
    if not first <= monday <= last:
        raise Missing(_("There is no leaderboard for that week."))
    return Week(monday, monday - WEEK if monday > first else None, monday + WEEK if monday < present else None)


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())
