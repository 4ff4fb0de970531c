"""What a room's page asks for without leaving it. The answer is 204, or a refusal in plain text."""

from collections.abc import Callable
from functools import wraps

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.http import Forbidden, whole_number
from accounts.visitors import player_of
from games.errors import Refused
from rooms import host, lookups, seating, tries
from rooms.forms import read_choice


def _action(act: Callable[[HttpRequest, int, str], object]) -> Callable[[HttpRequest, str], HttpResponse]:
    """Make a view of a function of the request, the player's id and the room's code."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        room = lookups.find(request, code)
        if not (player_id := player_of(request).pk):
            raise Forbidden(_("You are no longer in this room. Open its address again to join."))
        try:
            act(request, player_id, room.code)
        except ValidationError as error:
            return _refuse(" ".join(error.messages))
        except Refused as refusal:
            return _refuse(str(refusal))
        return HttpResponse(status=204)

    return view


def _refuse(cause: str) -> HttpResponse:
    return HttpResponse(cause, "text/plain; charset=utf-8", 422)


def _number(request: HttpRequest, name: str) -> int:
    return whole_number(request.POST.get(name, ""), name)


@_action
def join(request: HttpRequest, player_id: int, code: str) -> None:
    seating.join(player_id, code, request.POST.get("nickname", ""))


@_action
def watch_only(request: HttpRequest, player_id: int, code: str) -> None:
    seating.watch_only(player_id, code)


@_action
def start_again(request: HttpRequest, player_id: int, code: str) -> None:
    tries.restart(player_id, code)


@_action
def choose(request: HttpRequest, player_id: int, code: str) -> None:
    host.choose_round(player_id, code, **read_choice(request.POST.get("choice", "")))


@_action
def start(request: HttpRequest, player_id: int, code: str) -> None:
    """The round is the one that the host sees chosen, even if saving that choice had failed."""
    if choice := request.POST.get("choice"):
        host.choose_round(player_id, code, **read_choice(choice))
    host.start(player_id, code)


@_action
def end(request: HttpRequest, player_id: int, code: str) -> None:
    host.end_early(player_id, code, _number(request, "round"))


@_action
def close(request: HttpRequest, player_id: int, code: str) -> None:
    host.set_closed(player_id, code, "closed" in request.POST)


@_action
def rename(request: HttpRequest, player_id: int, code: str) -> None:
    host.rename(player_id, code, _number(request, "seat"), request.POST.get("nickname", ""))


@_action
def remove(request: HttpRequest, player_id: int, code: str) -> None:
    host.remove(player_id, code, _number(request, "seat"))
