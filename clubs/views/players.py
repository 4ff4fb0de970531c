"""A player's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import player_of
from clubs.visibility import Viewer
from dailies.models import Streak
from games import showing
from games.engine import MODES
from games.names import run_title
from rankings.models import Entry
from rankings.records import best_kind

RUNS_LISTED = 10


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    viewer = Viewer(player_of(request))
    shown = viewer.player_named(name)
    bests, streak = viewer.bests(shown), Streak.objects.of(shown).first()
    entries = Entry.objects.of(shown).listed().order_by("-played_at")[:RUNS_LISTED]
    context = {
        "shown": shown,
        "is_own": shown.pk == viewer.player.pk,
        "leaves_some_out": shown.pk == viewer.player.pk and not showing.shows_every_run(shown),
        "bests": [
            (mode, assisted, score)
            for mode in MODES
            for assisted in (False, True)
            if (score := bests.get(best_kind(mode, assisted))) is not None
        ],
        "streak": streak,
        "current_streak": streak.current
        if streak and streak.lapses_at and viewer.daily_status.now < streak.lapses_at
        else 0,
        "awards": shown.awards.held().select_related("trophy").order_by("trophy__order", "trophy"),
        "runs": [(each, run_title(each.mode, each.puzzle), viewer.why_no_replays(each.puzzle)) for each in entries],
        "shared_clubs": viewer.clubs().filter(memberships__player=shown).order_by("created_at"),
    }
    return render(request, "clubs/player.html", context)
