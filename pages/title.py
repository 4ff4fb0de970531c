"""The title page."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.visitors import player_of
from dailies.status import DailyStatus
from games.engine import MODES, Mode
from games.models import Run
from rankings import records
from rooms.views import recent
from trophies.cabinet import Cabinet

# The preview board for a player with no runs.
_SAMPLE_BOARD = (0, 0, 2, 0, 0, 4, 2, 4, 8, 16, 32, 64, 2048, 512, 256, 128)
_PRACTICE_SHOWN = 10  # A player may have any number of practice runs open. The history lists them all.


class Card(NamedTuple):
    mode: Mode
    run: Run | None
    best: int | None
    assisted: int | None


@require_safe
def title(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    open_runs, bests = _open_runs(player), records.bests_of(player)
    latest = open_runs[0] if open_runs else _last_ended(player)
    cards = _cards(open_runs, bests)
    context = {
        "cards": [card for card in cards if card.mode.size in records.MAIN_SIZES],
        "other_sizes": [card for card in cards if card.mode.size not in records.MAIN_SIZES],
        "latest": latest,
        "preview": latest.cells if latest else _SAMPLE_BOARD,
        "practice": [run for run in open_runs if run.practice and run != latest],
        "daily_status": DailyStatus(player),
        "best_daily": bests["daily"],
        "room_code": recent.code_of(request),
        "totals": records.totals_of(player),
        "cabinet": Cabinet(player),
    }
    return render(request, "pages/title.html", context)


def _open_runs(player: Player) -> list[Run]:
    """The last played comes first."""
    stored = Run.objects.of(player).open()
    practice = Run.objects.filter(pk__in=stored.practice().order_by("-created_at")[:_PRACTICE_SHOWN])
    runs = [run for run in stored.recorded().union(practice, all=True) if run.is_open]
    return sorted(runs, key=lambda run: run.last_move_at or run.created_at, reverse=True)


def _last_ended(player: Player) -> Run | None:
    return Run.objects.of(player).recorded().scored().order_by("-ended_at").first()


def _cards(open_runs: list[Run], bests: dict[str, int | None]) -> list[Card]:
    saved = {run.mode: run for run in open_runs if run.counts}
    return [
        Card(mode, saved.get(key), bests.get(key), bests.get(records.best_kind(key, assisted=True)))
        for key, mode in MODES.items()
        if not mode.dated
    ]
