"""The settings page, and the small changes that other pages make to the same settings."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import trigger_client_event

from accounts import visitors
from accounts.forms.preferences import SettingsForm, SwitchesForm, TokenForm
from accounts.http import HtmxRequest, Malformed, members_form, whole_number
from accounts.models import Player, Token
from accounts.visitors import player_of, stored_player_of
from accounts.zones import known_zone
from dailies.status import DailyStatus
from play import ranking_choice
from profiles import players
from profiles.views import language

MOST_TOKENS = 10


def preferences_context(player: Player) -> dict[str, Any]:
    return {"form": SettingsForm(instance=player), "samples": (2, 64, 2048)}


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    player = player_of(request)
    usual = {
        **preferences_context(player),
        **language.context(request),
        "token_form": TokenForm(),
        "tokens": Token.objects.of(player),
    }
    return render(request, "profiles/settings.html", usual | context)


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HtmxRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = SettingsForm(request.POST)
    if not form.is_valid():
        return _page(request, form=form)
    players.change_settings(stored_player_of(request).pk, form.changes)
    if request.htmx:
        return HttpResponse(_("Saved."))
    messages.success(request, _("Settings saved."))
    return redirect("settings")


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    """Change the settings that are named, and no other."""
    form = SwitchesForm(request.POST.dict())
    if not form.is_valid():
        cause = " ".join(str(error) for errors in form.errors.values() for error in errors)
        if "owner" in request.POST:  # The browser's journal retries a change until it is explicitly refused.
            return JsonResponse({"refused": cause}, status=422)
        raise Malformed(cause)
    owner = whole_number(request.POST.get("owner") or "0", "owner")
    if owner and not player_of(request).owns(owner):
        return HttpResponse(_("You are signed out."), "text/plain", 401)
    changes, player_id = form.cleaned_data, stored_player_of(request).pk
    device_zone = changes.pop("time_zone", "")
    players.change_settings(player_id, changes)
    if "lessons_done" in changes:  # A lesson is play, so it keeps a guest from being pruned.
        visitors.renew(request, player_of(request))
    if device_zone:
        players.report_zone(player_id, device_zone)
    return HttpResponse(status=204)


@require_POST
def time_zone(request: HttpRequest) -> HttpResponse:
    """The device reports its zone. A visitor's is kept only in their cookie."""
    player = player_of(request)
    if (zone := known_zone(request.POST.get("time_zone", ""))) is None:
        message = _("Your device's time zone is unknown here, so your days still follow %(zone)s.")
        raise Malformed(message % {"zone": player.time_zone})
    if player.pk:
        player = players.report_zone(player.pk, zone)
    else:
        player.time_zone = zone
    daily_status = DailyStatus(player)
    return trigger_client_event(
        HttpResponse(), "zone-changed", {"today": daily_status.today, "seconds": daily_status.seconds_to_next}
    )


@members_form
def rankings(request: HttpRequest) -> HttpResponse:
    if request.POST.get("rankings") == "join":
        admitted = ranking_choice.join_rankings(player_of(request).pk)
        messages.success(request, _("You have joined the rankings. Runs that you start from now on can rank."))
        for run in admitted:
            messages.success(request, _("Your run of %(daily)s is entered in the rankings.") % {"daily": run.title})
    else:
        ranking_choice.set_opt_in(player_of(request).pk, False)
        messages.success(request, _("You have left the rankings, and your scores are hidden."))
    return redirect("rankings" if "to_rankings" in request.POST else "settings")


@members_form
def make_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    with transaction.atomic():
        player = Player.objects.lock(player_of(request).pk)
        if form.is_valid() and player.tokens.filter(name=form.cleaned_data["name"]).exists():
            form.add_error("name", _("You already have a token with this name. Revoke it, or choose another name."))
        elif form.is_valid() and player.tokens.count() >= MOST_TOKENS:
            form.add_error("name", _("You have %d tokens, which is the limit. Revoke one first.") % MOST_TOKENS)
        secret = "" if form.errors else Token.issue(player, form.cleaned_data["name"])
    # Shown in this response and nowhere else: a message would put the secret in a cookie.
    return _page(request, secret=secret) if secret else _page(request, token_form=form)


@members_form
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    Token.objects.of(player_of(request)).filter(pk=token_id).delete()
    messages.success(request, _("The token is revoked."))
    return redirect("settings")
