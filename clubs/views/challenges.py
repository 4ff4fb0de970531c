"""A challenge's pages: its start page, and everyone's results once the player has finished."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits
from accounts.http import Missing
from accounts.links import absolute_url
from accounts.visitors import player_of
from clubs import challenges, chart, guests, outcomes
from clubs.forms import NicknameForm
from clubs.models import Challenge
from clubs.outcomes import Outcome
from clubs.views.confirmation import ask, confirmation_view, unconfirmed
from clubs.visibility import Viewer
from dailies.sharing import Summary, summarise
from games import log, showing
from games.engine import opening
from games.errors import Refused
from games.lookups import own_run
from games.models import Run, Status


@require_POST
def make(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = own_run(request, run_id)
    try:
        return redirect(challenges.make(run.player_id, run_id)[0])
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect(run)


@require_safe
def challenge(request: HttpRequest, key: str) -> HttpResponse:
    return page(request, key, NicknameForm())


def page(request: HttpRequest, key: str, form: NicknameForm) -> HttpResponse:
    """The start page, or the results. `form` is shown to a guest who has no nickname, or whose nickname was refused."""
    viewer = Viewer(player_of(request))
    found = viewer.challenge(key)
    context: dict[str, Any] = {
        "challenge": found,
        "maker": outcomes.maker_name(found.run),
        "link": absolute_url(request, found.get_absolute_url()),
        "form": form,
    }
    own = Run.objects.of(viewer.player).filter(attempt__challenge=found).first()
    if own is None:  # Viewing stores nothing, since chats fetch a link for its preview.
        context["asks_nickname"] = form.is_bound or guests.needs_nickname(viewer.player, found)
        return render(request, "clubs/challenges/start.html", context)
    if own.is_open:
        return redirect(own)
    return render(request, "clubs/challenges/challenge.html", context | _results(request, viewer, found))


@require_http_methods(["GET", "HEAD", "POST"])
def nickname(request: HttpRequest, key: str) -> HttpResponse:
    """For a guest who made the challenge, or played it without a nickname."""
    player = player_of(request)
    found = Viewer(player).challenge(key)
    if request.method != "POST" or not player.pk:
        return redirect(found)
    if (form := NicknameForm(request.POST)).is_valid():
        try:
            guests.give_nickname(player.pk, key, form.cleaned_data["nickname"])
        except ValidationError as error:
            form.add_error("nickname", error)
    return page(request, key, form) if form.errors else redirect(found)


def _results(request: HttpRequest, viewer: Viewer, found: Challenge) -> dict[str, Any]:
    everyone = outcomes.outcomes(viewer, found)
    if (own := next((outcome for outcome in everyone if outcome.is_own), None)) is None:
        raise Missing(_("This challenge has been withdrawn, or never existed."))
    others = [outcome for outcome in everyone if not outcome.is_own]
    if own.is_maker and request.method == "GET":
        unseen = found.attempts.filter(seen=False, run__ended_at__lte=viewer.daily_status.now)
        if attempt_ids := list(unseen.values_list("pk", flat=True)):
            challenges.mark_seen(found, attempt_ids)
    players = viewer.players().filter(pk__in=[outcome.attempt.player_id for outcome in everyone])
    can_open = viewer.sees("run") & (Q(run__status=Status.FINISHED) | Q(run__player=viewer.player))
    rematch = Challenge.objects.select_related("run").filter(rematch_of=found).annotate(can_open=can_open).first()
    context = {
        "everyone": everyone,
        "own": own,
        "why_not_shown": showing.why_not_shown(own.attempt.run),
        "with_pages": set(players.values_list("pk", flat=True)),
        "in_play": found.attempts.filter(run__status=Status.PLAYING, run__revision__gt=0).count(),
        "rematch": None if rematch and challenges.gives_way(rematch, viewer.player) else rematch,
    }
    return context | (_side_by_side(own, _chosen(request, others), everyone) if others else {})


def _chosen(request: HttpRequest, others: list[Outcome]) -> Outcome:
    """The opponent that the URL names, or else the maker. The maker is compared with the best of the others."""
    return max(others, key=lambda outcome: (str(outcome.attempt.pk) == request.GET.get("with"), outcome.is_maker))


def _side_by_side(own: Outcome, other: Outcome, everyone: list[Outcome]) -> dict[str, Any]:
    runs = [own.attempt.run, other.attempt.run]
    return {
        "other": other,
        "chart": chart.chart(own, other, everyone),
        "records": [log.record_of(run).as_json() for run in runs],
        "total": max(run.move_count for run in runs),
        "cells": opening(runs[0].seed, runs[0].rules.size).cells,
    }


@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    found = Viewer(player_of(request)).challenge(key)
    if found.run.is_open:
        raise Missing(_("This rematch has its picture once you have finished its run."))
    limits.count("pictures", limits.address_of(request))
    from dailies.picture import draw_legibly  # Pillow is loaded only by processes that are asked for a picture.

    with translation.override(found.language):
        image = draw_legibly(lambda: _picture_summary(found.run, absolute_url(request, reverse("title"))))
    return HttpResponse(image, "image/png")


def _picture_summary(run: Run, address: str) -> Summary:
    title = _("%(mode)s · Can you beat this?") % {"mode": run.title}
    return replace(summarise(run, address), title=title, player=outcomes.given_name(run))


@confirmation_view
def withdraw(request: HttpRequest, key: str) -> HttpResponse:
    player = player_of(request)
    found = challenges.require_maker(player, Viewer(player).challenge(key))
    if unconfirmed(request):
        has_rematch = Challenge.objects.filter(rematch_of=found, run__player=player).exists()
        return ask(request, "withdraw", found.get_absolute_url(), has_rematch=has_rematch)
    challenges.withdraw(Challenge.objects.filter(pk=found.pk))
    messages.success(request, _("The challenge is withdrawn, and its link no longer works."))
    return redirect("clubs")
