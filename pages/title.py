"""The title page: Classic's play page with the rest of the site's front under the board."""

from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.visitors import player_of
from dailies.status import DailyStatus
from games import runs
from games.engine import MODES, Mode
from games.models import Run
from games.tickets import Ticket
from play.views.board import board_context
from play.views.questions import offers_rankings
from rankings import eligibility, records
from rooms.views import recent
from trophies.cabinet import Cabinet

_CLASSIC = MODES["classic"]


class ModeRow(NamedTuple):
    mode: Mode
    run: Run | None
    best: int | None
    assisted: int | None


@require_safe
def title(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    saved, bests = _saved_runs(player), records.bests_of(player)
    classic = saved.get("classic")
    context = {
        **(board_context(player, classic, with_past=True, bests=bests) if classic else _new_board(player, bests)),
        **modes_context(saved, bests),
        "offers_rankings": offers_rankings(player, _CLASSIC),
        "is_newcomer": not player.lessons_done and not any(bests.values()),
        "practice": Run.objects.of(player).open().practice().order_by("-created_at")[:2],
        "daily_status": DailyStatus(player),
        "best_daily": bests["daily"],
        "room_code": recent.code_of(request),
        "totals": records.totals_of(player),
        "cabinet": Cabinet(player),
    }
    return render(request, "pages/title.html", context)


def modes_context(saved: dict[str, Run], bests: dict[str, int | None]) -> dict[str, Any]:
    """The size picker starts on the size last played."""
    shown = records.bests_so_far(bests, saved.values())
    rows = [
        ModeRow(mode, saved.get(key), shown.get(key), shown.get(records.best_kind(key, assisted=True)))
        for key, mode in MODES.items()
        if not mode.dated
    ]
    sizes = sorted((row for row in rows if row.mode.size != _CLASSIC.size), key=lambda row: row.mode.size)
    return {
        "main_modes": [row for row in rows if row.mode.size == _CLASSIC.size],
        "sizes": sizes,
        "picked_size": next((key for key in saved if MODES[key].size != _CLASSIC.size), "relaxed"),
    }


def _saved_runs(player: Player) -> dict[str, Run]:
    """Each mode's open run, the last played first."""
    found = Run.objects.of(player).open().recorded().filter(puzzle=None, passing=False)
    return {run.mode: run for run in sorted(found, key=lambda run: run.last_move_at or run.created_at, reverse=True)}


def _new_board(player: Player, bests: dict[str, int | None]) -> dict[str, Any]:
    """A Classic that is stored only if a move is made on it."""
    ticket = Ticket.issue(player)
    unranked = eligibility.at_start(player, _CLASSIC, practice=False)
    run = runs.draft(player, _CLASSIC, ticket.seed, id=ticket.run_id, unranked=unranked)
    return {**board_context(player, run, bests=bests), "ticket": ticket.signed(settings.SECRET_KEY)}
