from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import player_of
from dailies.diary import Diary
from games.engine import MODES
from games.models import Run
from rankings import records
from trophies.cabinet import Cabinet

# What a newcomer's preview shows: a falling chain on its way to the goal.
_SHOWPIECE = (0, 0, 2, 0, 0, 4, 2, 4, 8, 16, 32, 64, 2048, 512, 256, 128)


@require_safe
def title(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    open_runs = [run for run in Run.objects.of(player).open().order_by("-created_at") if run.is_open]
    saved = {run.mode: run for run in open_runs if run.counts}
    latest = max(open_runs, key=lambda run: run.last_move_at or run.created_at, default=None)
    bests = records.bests_of(player)
    cards = [
        {
            "mode": mode,
            "run": saved.get(key),
            "best": bests[key],
            "assisted": bests.get(records.best_kind(key, True)),
        }
        for key, mode in MODES.items()
        if mode.earns_trophies and not mode.dated
    ]
    context = {
        "cards": cards,
        "latest": latest,
        "preview": latest.cells if latest else _SHOWPIECE,
        "practice": next((run for run in open_runs if run.practice), None),
        "diary": Diary(player),
        "best_daily": bests["daily"],
        "totals": records.totals_of(player),
        "cabinet": Cabinet(player),
    }
    return render(request, "play/title.html", context)
