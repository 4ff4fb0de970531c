from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from accounts.http import whole_number
from accounts.visitors import player_of
from trophies.announcements import mark_read, mark_seen
from trophies.cabinet import Cabinet, rarity


@require_safe
def trophies(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    cabinet = Cabinet(player)
    mark_seen(player)  # Only now that the cabinet has noted which are new.
    return render(request, "trophies/cabinet.html", {"cabinet": cabinet, "rarity": rarity()})


@require_POST
def toast_read(request: HttpRequest) -> HttpResponse:
    mark_read(player_of(request), [whole_number(each, "trophy") for each in request.POST.getlist("trophy")])
    return HttpResponse(status=204)
