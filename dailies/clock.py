"""When puzzles open and close."""

from datetime import UTC, datetime, time, timedelta, timezone, tzinfo

from django.utils.translation import gettext_noop

from games.engine import puzzle_date, puzzle_number

NOT_BEGUN = gettext_noop("The first Daily is on 1 November 2026.")
FIRST_ZONE = timezone(timedelta(hours=14))
LAST_ZONE = timezone(timedelta(hours=-12))
_RECENT_DAYS = 8  # Zones span two days, a deadline is two more and the allowance another two.


def puzzle_at(moment: datetime, zone: tzinfo) -> int:
    return puzzle_number(moment.astimezone(zone).date())


def opens_at(number: int, zone: tzinfo) -> datetime:
    # In UTC, since arithmetic on local times ignores a change of the clocks.
    return datetime.combine(puzzle_date(number), time.min, zone).astimezone(UTC)


def closes_at(number: int) -> datetime:
    """The moment from which the puzzle can rank in no zone."""
    return opens_at(number + 2, LAST_ZONE)


def recent_puzzles(moment: datetime) -> tuple[int, int]:
    """The first and last puzzle that anyone could have begun and still be able to record."""
    newest = puzzle_at(moment, FIRST_ZONE)
    return newest - _RECENT_DAYS, newest
