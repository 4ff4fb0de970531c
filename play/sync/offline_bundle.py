"""All that a browser needs to play on with no network: the `OfflineBundle` of static/js/sync/offline-bundle.js."""

from typing import Any

from django.conf import settings

from accounts.forms.preferences import settings_of
from accounts.models import Player
from coach.course.guided import tidy_start
from coach.course.positions import TIDY_TILES
from coach.habits import CORNERS, HOME
from dailies.models import Puzzle
from dailies.status import DailyStatus
from games import runs
from games.engine import MODES, Mode, puzzle_date
from games.kinds import Kind
from games.models import Run, TicketKey, Unranked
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
            "blanks": {name: snapshot_of(player, blank, bests) for name, blank in _blanks(player).items()},
            "tidyStarts": {tile: {corner: tidy_start(tile, corner) for corner in CORNERS} for tile in TIDY_TILES},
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


def _blanks(player: Player) -> dict[str, Run]:
    guided = runs.draft(player, MODES["classic"], 0, kind=Kind.PRACTICE, unranked=Unranked.PRACTICE, guide_corner=HOME)
    return {name: _blank(player, mode) for name, mode in MODES.items()} | {"guided": guided}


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
    """Each mode's open run, today's Daily however it stands, and the guided game that Learn offers to continue."""
    recorded, guided = player.runs.recorded(), player.runs.open_guided().filter(queued_at=None)[:1]
    return list(dict.fromkeys([*recorded.open().filter(passing=False), *recorded.filter(puzzle=today), *guided]))
