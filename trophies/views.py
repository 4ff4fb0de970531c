from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import player_of
from trophies.announcing import mark_seen
from trophies.cabinet import Cabinet, rarity


@require_safe
def trophies(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    cabinet = Cabinet(player)
    mark_seen(player)  # Only now that the cabinet has noted which are new.
    return render(request, "trophies/cabinet.html", {"cabinet": cabinet, "rarity": rarity()})
