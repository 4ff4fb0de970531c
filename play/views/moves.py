"""The page's move route: a batch comes in, and the board's partial goes back."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from accounts import visitors
from accounts.http import Missing, is_htmx, whole_number
from accounts.models import Player
from games.engine import DIRECTIONS, UNDO
from games.errors import Refused
from games.models import Run
from games.owning import own_run
from play import flow
from play.batches import read_actions
from play.views.board import asks_before_undo, board_context
from play.views.doors import ask, confirmed, door
from trophies import announcing
from trophies.models import Trophy


def _read(request: HttpRequest) -> tuple[int, str, str]:
    revision = whole_number(request.POST.get("revision", ""), "revision")
    return (
        revision,
        read_actions(request.POST.get("moves", ""), DIRECTIONS + UNDO),
        request.POST.get("batch", ""),
    )


@require_POST
def moves(request: HttpRequest, run_id: UUID) -> HttpResponse:
    if not is_htmx(request):
        return _by_form(request, run_id=run_id)
    status, refusal = 200, ""
    revision, actions, batch = _read(request)
    mark = f"{run_id}:{revision}"
    try:
        outcome = flow.act(visitors.player_id_of(request) or 0, run_id, revision, actions, batch, shown_with=mark)
    except Refused as error:
        assert error.run
        outcome, status, refusal = flow.Outcome(visitors.player_of(request), error.run), 409, str(error)
    except Player.DoesNotExist:
        return HttpResponse("You are signed out. Sign in again to save your moves.", "text/plain", 401)
    except Run.DoesNotExist:
        raise Missing("You have no run with that id.") from None
    visitors.renew(request, outcome.player)
    context = {**board_context(outcome.player, outcome.run), "trophies": _news(outcome, mark), "refusal": refusal}
    # Only the result has forms, which need the request for their CSRF token; other moves are spared its cost.
    html = render_to_string("play/_answer.html", context, None if outcome.run.is_open else request)
    return HttpResponse(html, status=status)


def _news(outcome: flow.Outcome, mark: str) -> list[Trophy]:
    player = outcome.player
    trophies = announcing.repeat(player.pk, mark) if outcome.repeated else outcome.trophies
    if player.has_news or not outcome.run.is_open:
        trophies = [*trophies, *announcing.take(player.pk, mark)]
    return list(dict.fromkeys(trophies))


@door
def _by_form(request: HttpRequest, run_id: UUID) -> flow.Outcome | HttpResponse:
    """The arrows and Undo without JavaScript."""
    player = visitors.player_of(request)
    revision, actions, batch = _read(request)
    if UNDO in actions and not confirmed(request):
        run = own_run(request, run_id)
        if run.undo_moves and asks_before_undo(player, run):
            return ask(request, "undo", **board_context(player, run))
    if "stop_asking" in request.POST:
        Player.objects.filter(pk=player.pk).update(ask_before_undo=False)
    return flow.act(player.pk, run_id, revision, actions, batch)
