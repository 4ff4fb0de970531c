"""The settings page, and the small changes that other pages make to the same settings."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import trigger_client_event

from accounts.forms import SettingsForm, TokenForm
from accounts.http import Malformed, is_htmx
from accounts.models import Player, Token
from accounts.visitors import player_of, stored_player_of
from accounts.zones import known_zone
from dailies.diary import Diary
from play import players
from play.views.doors import members_form

MOST_TOKENS = 10
_SWITCHES = ("sound", "ask_before_undo")


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    player = player_of(request)
    usual = {
        "form": SettingsForm(instance=player),
        "token_form": TokenForm(),
        "tokens": Token.objects.of(player),
    }
    return render(request, "play/settings.html", {**usual, "samples": (2, 64, 2048), **context})


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = SettingsForm(request.POST)
    if not form.is_valid():
        return _page(request, form=form)
    Player.objects.filter(pk=stored_player_of(request).pk).update(**form.cleaned_data)
    if is_htmx(request):
        return HttpResponse("Saved.")
    messages.success(request, "Settings saved.")
    return redirect("settings")


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    """The mute button, and "don't ask again"."""
    changes = {name: request.POST[name] == "true" for name in _SWITCHES if name in request.POST}
    Player.objects.filter(pk=player_of(request).pk).update(**changes)
    return HttpResponse(status=204)


@require_POST
def time_zone(request: HttpRequest) -> HttpResponse:
    """The device reports its zone. A visitor's is kept only in their cookie."""
    player = player_of(request)
    if (zone := known_zone(request.POST.get("time_zone", ""))) is None:
        raise Malformed(f"Your device's time zone is unknown here, so your days still follow {player.time_zone}.")
    if player.pk:
        player = players.travel(player.pk, zone)
    player.time_zone = zone
    diary = Diary(player)
    return trigger_client_event(
        HttpResponse(), "zone-changed", {"today": diary.today, "seconds": diary.seconds_to_next}
    )


@members_form
def rankings(request: HttpRequest) -> HttpResponse:
    joining = request.POST.get("rankings") == "join"
    players.set_opt_in(player_of(request).pk, joining)
    words = "You have joined the rankings. Runs that you start from now on can rank."
    messages.success(request, words if joining else "You have left the rankings, and your rows are hidden.")
    return redirect("rankings" if "to_rankings" in request.POST else "settings")


@members_form
def make_token(request: HttpRequest) -> HttpResponse:
    player, form = player_of(request), TokenForm(request.POST)
    if form.is_valid() and player.tokens.count() >= MOST_TOKENS:
        form.add_error("name", f"You have {MOST_TOKENS} tokens, which is the limit. Revoke one first.")
    if form.errors:
        return _page(request, token_form=form)
    # Shown in this answer and nowhere else: a message would put the secret in a cookie.
    return _page(request, secret=Token.issue(player, form.cleaned_data["name"]))


@members_form
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    Token.objects.of(player_of(request)).filter(pk=token_id).delete()
    messages.success(request, "The token is revoked.")
    return redirect("settings")
