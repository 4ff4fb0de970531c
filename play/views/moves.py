"""The page's move route: a batch comes in, and the run as the server has it goes back."""

import json
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import access, visitors
from accounts.forms.preferences import settings_of
from accounts.http import HtmxRequest, Missing, whole_number
from accounts.models import Player
from games import log
from games.engine import DIRECTIONS, UNDO
from games.errors import MovesMissing, NeedsConfirming, NotYet, Refused
from games.kinds import Kind
from games.lookups import own_run
from games.models import Run
from play import flow
from play.sync import plain_batches, reconcile
from play.sync.batches import FINISHES_RUN, IN_ROOM, RECEIVED_AT, STARTS_RUN, read_actions, read_start, read_times
from play.sync.run_snapshot import snapshot_of
from play.views.board import asks_before_undo, board_context
from play.views.form_actions import confirmed, form_action
from play.views.results import result_details_context
from rankings import records
from trophies import announcements
from trophies.models import Trophy


def _read(request: HttpRequest) -> tuple[int, str]:
    revision = whole_number(request.POST.get("revision", ""), "revision")
    return revision, read_actions(request.POST.get("moves", ""), DIRECTIONS + UNDO)


@require_POST
def moves(request: HtmxRequest, run_id: UUID) -> HttpResponse:
    if not request.htmx:
        return _by_form(request, run_id=run_id)
    try:
        return _from_journal(request, run_id)
    except Player.DoesNotExist:
        return HttpResponse(_("You are signed out. Sign in again to save your moves."), "text/plain", 401)
    except Run.DoesNotExist:
        raise Missing(_("You have no run with that id.")) from None


def _from_journal(request: HttpRequest, run_id: UUID) -> HttpResponse:
    fields = request.POST
    revision, actions = _read(request)
    mark = "" if "parting" in fields else f"{run_id}:{revision}"  # A page that is closing reads no response.
    owner = whole_number(fields.get("owner") or "0", "owner")
    finish, after = fields.get("finish") == "1", read_actions(fields.get("after", ""), DIRECTIONS + UNDO)
    start, received_at = read_start(fields), request.META.get(RECEIVED_AT)
    batch = reconcile.Batch(
        run_id, revision, actions, finish, start, owner, mark, after, received_at, read_times(fields)
    )
    request.META.update({STARTS_RUN: "ticket" in fields, FINISHES_RUN: finish})
    player_id = visitors.player_id_of(request) or 0
    try:
        delivery = plain_batches.deliver(player_id, batch) or reconcile.deliver(player_id, batch)
    except NeedsConfirming as question:
        rival = _snapshot_json(visitors.player_of(request), question.run)
        return HttpResponse(f'{{"rival": {rival}}}', "application/json", 428)
    except NotYet as reason:
        return JsonResponse({"wait": str(reason)}, status=425)
    except Refused as refusal:
        return _refuse(refusal)
    except Run.DoesNotExist:
        if not batch.owner:  # An outbox of the first release, which may be another player's.
            raise
        return _refuse(MovesMissing())
    request.META[IN_ROOM] = delivery.outcome.run.kind == Kind.ROOM
    if not mark:
        return HttpResponse(status=204)
    if not (delivery.outcome.run.is_open or delivery.outcome.player.is_member) and access.members_only(request):
        # A guest's moves are let through unchecked, but a result shows other players' scores.
        return HttpResponse(_("This site is for members. Sign in to go on."), "text/plain; charset=utf-8", 401)
    response = _board_response(request, delivery, batch)
    response["Twofold-Settings"] = json.dumps(settings_of(delivery.outcome.player), separators=(",", ":"))
    if delivery.dead_ticket:
        response["Twofold-Ticket"] = "dead"
    return response


def _refuse(refusal: Refused) -> HttpResponse:
    """The response includes the run's log, from which the browser rebuilds the whole run as practice."""
    logged = log.actions_of(refusal.run) if refusal.run else ""
    return JsonResponse({"refused": str(refusal), "logged": logged}, status=422)


def _board_response(request: HttpRequest, delivery: reconcile.Delivery, batch: reconcile.Batch) -> HttpResponse:
    outcome, kept, player = delivery.outcome, delivery.kept, delivery.outcome.player
    moved_on = bool(kept) or outcome.run.revision != batch.revision + len(batch.actions)
    visitors.renew(request, player)
    context = board_context(player, outcome.run, moved_on, delivery.bests)
    context |= {
        "trophies": _trophies_to_announce(outcome, batch.shown_with),
        "refusal": delivery.notice,
        "kept": kept and _snapshot_json(player, kept),
    }
    if not outcome.run.is_open and request.POST.get("result") == "1":  # The page is showing this run.
        context |= result_details_context(request, outcome.run, player)
    # Only the result has forms, which need the request for their CSRF token; other moves skip that cost.
    html = render_to_string("play/_answer.html", context, None if outcome.run.is_open else request)
    return HttpResponse(html, status=409 if kept else 200)


def _snapshot_json(player: Player, run: Run) -> str:
    return json.dumps(snapshot_of(player, run, records.bests_of(player)))


def _trophies_to_announce(outcome: flow.Outcome, mark: str) -> list[Trophy]:
    player = outcome.player
    trophies = [*(announcements.repeat(player.pk, mark) if outcome.repeated else []), *outcome.trophies]
    if player.has_news or not outcome.run.is_open:
        trophies += announcements.take(player.pk, mark)
    return list(dict.fromkeys(trophies))


@form_action
def _by_form(request: HttpRequest, run_id: UUID) -> flow.Outcome | HttpResponse:
    """The arrows and Undo without JavaScript."""
    player = visitors.player_of(request)
    revision, actions = _read(request)
    if UNDO in actions and not confirmed(request):
        run = own_run(request, run_id)
        if run.revision == revision and run.undo_moves and asks_before_undo(player, run):
            return redirect("ask-undo", run_id)
    if "stop_asking" in request.POST:
        Player.objects.filter(pk=player.pk).update(ask_before_undo=False)
    return flow.act(player.pk, run_id, revision, actions, request.POST.get("batch", ""))
