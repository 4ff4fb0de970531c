from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import player_of
from trophies.cabinet import Cabinet, rarity


@require_safe
def trophies(request: HttpRequest) -> HttpResponse:
    return render(request, "trophies/cabinet.html", {"cabinet": Cabinet(player_of(request)), "rarity": rarity()})
