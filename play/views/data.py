"""A player's say over their data: download it, take it off the boards, or delete it all."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.http import Missing
from accounts.models import Player
from accounts.visitors import player_of
from play import players
from play.export import export
from play.views.doors import ask, confirmed, members_form


def _known(request: HttpRequest) -> Player:
    if (player := player_of(request)).pk is None:
        raise Missing("Twofold holds nothing about you.")
    return player


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    player = _known(request)
    limits.count("downloads of your data", player.pk)
    headers = {"Content-Disposition": 'attachment; filename="twofold-data.json"'}
    return StreamingHttpResponse(export(player), content_type="application/json", headers=headers)


@members_form
def delete_records(request: HttpRequest) -> HttpResponse:
    if not confirmed(request):
        return ask(request, "records")
    players.delete_online_records(player_of(request).pk)
    messages.success(request, "Your online records are deleted. Your history, Bests and trophies are as they were.")
    return redirect("settings")


@require_POST
def delete_account(request: HttpRequest) -> HttpResponse:
    player = _known(request)
    if not confirmed(request):
        return ask(request, "account")
    if player.user and player.user.has_usable_password():
        limits.count("password checks", player.pk)
        if not player.user.check_password(request.POST.get("password", "")):
            return ask(request, "account", error="That is not your password. Nothing was deleted.")
    players.delete(player.pk)
    auth.logout(request)
    messages.success(request, "Everything is deleted. Thank you for playing.")
    return redirect("title")
