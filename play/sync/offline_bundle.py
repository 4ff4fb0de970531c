"""All that a browser needs to play on with no network: the `OfflineBundle` of static/js/sync/offline-bundle.js."""

from typing import Any

from django.conf import settings

from accounts.forms.preferences import settings_of
from accounts.models import Player
from dailies.models import Puzzle
from dailies.status import DailyStatus
from games import runs
from games.engine import MODES, Mode, puzzle_date
from games.models import Run, TicketKey
from games.names import run_title
from games.tickets import Ticket, standing_of
from play.sync.run_snapshot import recent_actions_of, snapshot_of
from rankings import eligibility, records

MOST_TICKETS = 40
_DAYS_AHEAD = 2


def bundle_of(player: Player, tickets: int) -> dict[str, Any]:
    daily_status, bests, key = DailyStatus(player), records.bests_of(player), TicketKey.current()
    return {
        "kit": {
            "owners": player.ids,
            "standing": standing_of(player),
            "issuer": key.name,
            "zone": player.time_zone,
            "today": daily_status.today,
            "dailies": _dailies(daily_status.today),
            "blanks": {name: snapshot_of(player, _blank(player, mode), bests) for name, mode in MODES.items()},
        },
        "settings": settings_of(player),
        "runs": [
            snapshot_of(player, run, bests) | recent_actions_of(run) for run in _in_place(player, daily_status.today)
        ],
        "tickets": [_ticket(player, key) for _ in range(min(tickets, MOST_TICKETS))],
    }


def _ticket(player: Player, key: TicketKey) -> dict[str, Any]:
    ticket = Ticket.issue(player)
    return {
        "id": ticket.run_id,
        "seed": ticket.seed,
        "standing": ticket.standing,
        "issuer": key.name,
        "signed": ticket.signed(key.secret),
    }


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
