"""All that a browser needs to play on with no network: the `Kit` of static/js/journal.js."""

from typing import Any

from django.conf import settings

from accounts.models import Player
from accounts.preferences import settings_of
from dailies.diary import Diary
from dailies.models import Puzzle
from games import runs
from games.engine import MODES, Mode, puzzle_date
from games.models import Run
from games.names import run_title
from games.tickets import Ticket, standing_of
from play.truths import truth_of
from rankings import eligibility, records

MOST_TICKETS = 40
_DAYS_AHEAD = 2


def kit_of(player: Player, tickets: int) -> dict[str, Any]:
    diary, bests = Diary(player), records.bests_of(player)
    return {
        "kit": {
            "owners": player.ids,
            "standing": standing_of(player),
            "zone": player.time_zone,
            "today": diary.today,
            "dailies": _dailies(diary.today),
            "blanks": {key: truth_of(player, _blank(player, mode), bests) for key, mode in MODES.items()},
        },
        "settings": settings_of(player),
        "runs": [truth_of(player, run, bests) for run in _in_place(player, diary.today)],
        "tickets": [_ticket(player) for _ in range(min(tickets, MOST_TICKETS))],
    }


def _ticket(player: Player) -> dict[str, Any]:
    ticket = Ticket.issue(player)
    return {"id": ticket.run_id, "seed": ticket.seed, "standing": ticket.standing, "signed": ticket.signed()}


def _blank(player: Player, mode: Mode) -> Run:
    """What a new run of this mode would be, but for its id and its tiles."""
    return runs.draft(player, mode, 0, unranked=eligibility.at_start(player, mode, practice=False))


def _dailies(today: int) -> list[dict[str, Any]]:
    numbers = range(max(today, 1), today + 1 + (0 if settings.DAILY_SALT else _DAYS_AHEAD))
    seeds = Puzzle.objects.publish(numbers)  # Stored now, so that a change of salt spares what browsers hold.
    return [
        {
            "puzzle": number,
            "date": puzzle_date(number),
            "title": run_title("daily", number),
            "seed": seeds[number],
        }
        for number in numbers
    ]


def _in_place(player: Player, today: int) -> list[Run]:
    """Each mode's open run, and today's Daily however it stands."""
    recorded = player.runs.recorded()
    return list(dict.fromkeys([*recorded.open().filter(passing=False), *recorded.filter(puzzle=today)]))
