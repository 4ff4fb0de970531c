"""Moving the clock."""

from datetime import datetime
from zoneinfo import ZoneInfo

import time_machine

from profiles import players
from tests.helpers import finish, start


def at(moment, zone="UTC"):
    return time_machine.travel(datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(zone)).timestamp(), tick=False)


def on_day(number):
    """Noon, in UTC, on the day of one of November's puzzles."""
    return at(f"2026-11-{number:02d} 12:00")


def finish_days(player, *numbers):
    for number in numbers:
        with on_day(number):
            finish(start(player, "daily"))


def travel(player, zone):
    players.travel(player.pk, zone)
    player.refresh_from_db()
