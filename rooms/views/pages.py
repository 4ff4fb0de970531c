"""The way into a room, its page, and its projector view."""

from io import BytesIO

import segno
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits
from accounts.http import Missing
from accounts.links import absolute_url
from accounts.visitors import player_of, stored_player_of
from games.errors import Refused
from rooms import host, lookups, seating
from rooms.forms import JoinForm
from rooms.models import KEPT_FOR, Room
from rooms.views import recent
from rooms.views.context import RULE, page_context


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """Open a room, or type a code."""
    if not (typed := request.GET.get("code", "")):
        return render(request, "rooms/index.html", {"rule": RULE})
    try:
        room = lookups.find(request, typed)
    except (Missing, limits.TooMany) as error:
        return _bad_code(request, typed, error)
    if refusal := _why_not_admitted(request, room):
        return render(request, "rooms/index.html", {"rule": RULE, "typed": typed, "error": refusal, "room": room})
    return redirect(room)


@require_POST
def open_room(request: HttpRequest) -> HttpResponse:
    return redirect(host.open_room(stored_player_of(request).pk))


@require_http_methods(["GET", "HEAD", "POST"])
def room(request: HttpRequest, code: str) -> HttpResponse:
    """The room, for its host and players. Anyone else is asked for a nickname."""
    try:
        room = lookups.find(request, code)
    except (Missing, limits.TooMany) as error:
        return _bad_code(request, code, error)
    if request.method == "POST":
        return _join(request, room)
    if code != room.code:
        return redirect(room)
    context, player = page_context(request, room), player_of(request)
    context["form"] = JoinForm(initial={"nickname": seating.suggested_nickname(player)})
    if context["viewer"]["seat"] or room.belongs_to(player.pk):
        recent.remember(request, room)
        return render(request, "rooms/room.html", context)
    return render(request, "rooms/join.html", context | {"refusal": _why_not_admitted(request, room)})


@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    try:
        room = lookups.find(request, code)
    except (Missing, limits.TooMany) as error:
        return _bad_code(request, code, error)
    return render(request, "rooms/screen.html", page_context(request, room, with_boards=True))


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    link = absolute_url(request, lookups.find(request, code).get_absolute_url())
    limits.count("pictures", limits.address_of(request))
    segno.make_qr(link, error="m").save(file := BytesIO(), kind="svg", omitsize=True, dark="#1f2140", light="#fff")
    response = HttpResponse(file.getvalue(), "image/svg+xml")
    patch_cache_control(response, private=True, max_age=int(KEPT_FOR.total_seconds()))
    return response


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    room = lookups.find(request, code)
    if player_id := player_of(request).pk:
        seating.leave(player_id, room.code)
    recent.forget(request)
    return redirect("title")


def _join(request: HttpRequest, room: Room) -> HttpResponse:
    form, player, refusal = JoinForm(request.POST), player_of(request), ""
    try:
        if form.is_valid():
            nickname = form.cleaned_data["nickname"]
            if not player.pk:  # A visitor who is refused does not become a guest.
                seating.require_admission(player, room)
                seating.clean_nickname(player, room, nickname)
            seating.join(stored_player_of(request).pk, room.code, nickname)
            return redirect(room)
    except ValidationError as error:
        form.add_error("nickname", error)
    except Refused as error:
        refusal = str(error)
    return render(request, "rooms/join.html", page_context(request, room) | {"form": form, "refusal": refusal})


def _why_not_admitted(request: HttpRequest, room: Room) -> str:
    player = player_of(request)
    try:
        if not room.belongs_to(player.pk):
            seating.require_admission(player, room)
    except Refused as refusal:
        return str(refusal)
    return ""


def _bad_code(request: HttpRequest, typed: str, error: Exception) -> HttpResponse:
    status = 429 if isinstance(error, limits.TooMany) else 404
    return render(request, "rooms/index.html", {"rule": RULE, "typed": typed, "error": str(error)}, status=status)
