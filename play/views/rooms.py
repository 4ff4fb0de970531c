"""What a room's page asks about its own viewer, with the run that they are to play."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from accounts.visitors import player_of
from play.sync.run_snapshot import snapshot_of
from rooms import lookups, tries
from rooms.views.context import viewer_data


@require_safe
def viewer(request: HttpRequest, code: str) -> HttpResponse:
    player, room = player_of(request), lookups.find(request, code)
    latest = tries.latest(player, room)
    run = latest and {"round": latest.round.number, "truth": snapshot_of(player, latest.run, bests={})}
    return JsonResponse({"run": run, **viewer_data(player, room, "boards" in request.GET)})
