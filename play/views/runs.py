"""The play page, and the forms that start and end runs."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.http import Missing, whole_number
from accounts.models import Player
from accounts.visitors import player_of, stored_player_of
from dailies.clock import NOT_BEGUN
from dailies.status import DailyStatus
from games.lookups import own_run
from games.models import Run
from play import flow, ranking_choice
from play.sync.batches import read_mode, run_id_in
from play.views.board import board_context
from play.views.form_actions import confirmed, form_action
from play.views.questions import offers_rankings
from play.views.results import result_details_context
from rankings.records import bests_of
from rooms import tries


@require_safe
def play(request: HttpRequest, mode: str) -> HttpResponse:
    """The mode's open run, or today's Daily. If there is none, the page offers to start one: a GET stores nothing."""
    player, rules = player_of(request), read_mode(mode)
    runs = Run.objects.of(player).recorded().filter(mode=rules.key)
    daily_status = DailyStatus(player) if rules.dated else None
    if daily_status and daily_status.today < 1:
        raise Missing(_(NOT_BEGUN))
    if current := (runs.filter(puzzle=daily_status.today) if daily_status else runs.open().order_by("passing")).first():
        return _page(request, player, current)
    last = runs.scored().order_by("-ended_at").first()
    best = bests_of(player)["daily"]
    context = {
        "mode": rules,
        "daily_status": daily_status,
        "cells": [0] * rules.size**2,
        "last": last,
        "best_daily": best,
    }
    return render(request, "play/start.html", context)


@require_safe
def run(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = own_run(request, run_id)
    if run.is_imported:
        return redirect(run)
    if tries.round_is_on(run) and run.room_try.seat.is_present:
        return redirect(run.room_try.round.room)
    return _page(request, player_of(request), run)


def _page(request: HttpRequest, player: Player, run: Run) -> HttpResponse:
    if run.queued_at:
        return render(request, "play/preparing.html", {"run": run})
    daily_status = DailyStatus(player) if run.puzzle else None
    if daily_status and run.puzzle and run.practice and run.is_open and daily_status.can_record(run.puzzle):
        words = _("This practice run opens once your try at %(daily)s is over.")
        messages.info(request, words % {"daily": run.title})
        return redirect("title")
    context = board_context(player, run, with_past=True)
    context["celebrate"] = request.session.pop("celebrate", None) == str(run.pk)
    context["daily_status"] = daily_status
    if not run.is_open:
        context |= result_details_context(request, run)
    return render(request, "play/run.html", context)


@form_action
def start(request: HttpRequest, mode: str) -> flow.Outcome | HttpResponse:
    rules, player = read_mode(mode), stored_player_of(request)
    puzzle = whole_number(request.POST["puzzle"], "puzzle") if "puzzle" in request.POST else None
    if offers_rankings(player, rules):
        if "rankings" not in request.POST:
            carried = {"puzzle": puzzle, "replaces": _seen(request) if confirmed(request) else None}
            query = {name: str(value) for name, value in carried.items() if value is not None}
            return redirect(reverse("ask-rankings", args=[rules.key], query=query))
        ranking_choice.set_opt_in(player.pk, request.POST["rankings"] == "join")
    return flow.start(player.pk, rules, puzzle=puzzle, confirmed=confirmed(request), seen=_seen(request))


def _seen(request: HttpRequest) -> UUID | None:
    """The run that the player was looking at when they agreed to end it."""
    return run_id_in(request.POST["replaces"]) if request.POST.get("replaces") else None


@form_action
def practise(request: HttpRequest, number: int) -> flow.Outcome:
    return flow.practise(stored_player_of(request).pk, number)


@form_action
def try_from(request: HttpRequest, run_id: UUID) -> flow.Outcome:
    move_count = whole_number(request.POST.get("move_count", ""), "position")
    return flow.try_from(player_of(request).pk, run_id, move_count)


@form_action
def finish(request: HttpRequest, run_id: UUID) -> flow.Outcome | HttpResponse:
    run = own_run(request, run_id)
    if not run.is_open:  # A second tap, or another device got there first.
        return redirect(run)
    if run.puzzle and run.counts and not confirmed(request):
        return redirect("ask-end", run_id)
    return flow.finish(run.player_id, run_id)
