"""Which player a request belongs to."""

from datetime import timedelta
from typing import Any
from urllib.parse import unquote

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from accounts import access, addresses, admission, limits
from accounts.models import Player, User
from accounts.sessions import return_address
from accounts.zones import known_zone

GUEST = "guest"
_MEMBER = "member"
_RENEWED = "renewed"


def _device_zone(request: HttpRequest) -> str:
    return known_zone(unquote(request.COOKIES.get("time_zone", ""))) or "UTC"


def player_id_of(request: HttpRequest) -> int | None:
    """The id alone, from the session, so that a move need not query the player's row."""
    session = request.session
    if not request.user.is_authenticated:
        return session.get(GUEST)
    if _MEMBER not in session:
        player, _ = Player.objects.get_or_create(user=request.user, defaults={"time_zone": _device_zone(request)})
        session[_MEMBER] = player.pk
    return int(session[_MEMBER])


def player_of(request: HttpRequest) -> Player:
    """The player, or an unsaved one with the default settings for a visitor."""
    if "_player" not in vars(request):
        player_id = player_id_of(request)
        stored = Player.objects.filter(pk=player_id).first() if player_id else None
        vars(request)["_player"] = stored or Player(time_zone=_device_zone(request))
    player: Player = vars(request)["_player"]
    return player


def loaded_player_of(request: HttpRequest) -> Player | None:
    """The stored player, if this request has already loaded them."""
    player: Player | None = vars(request).get("_player")
    return player if player and player.pk else None


def stored_player_of(request: HttpRequest) -> Player:
    """The player. A visitor is saved as a new guest."""
    player = player_of(request)
    if player.pk is None:
        limits.count("new guests", limits.address_of(request))
        player.save()
        request.session[GUEST] = player.pk
    return player


def player_for_new_member(request: HttpRequest, user: User) -> Player:
    """During a sign-up, give the new user this session's guest, or else a new player."""
    Player.objects.filter(pk=request.session.get(GUEST, 0), user=None).update(user=user)
    return Player.objects.get_or_create(user=user, defaults={"time_zone": _device_zone(request)})[0]


def renew(request: HttpRequest, player: Player) -> None:
    """Extend the session, and mark the player as active so that a guest is not pruned. It writes at most once a day."""
    now = timezone.now()
    if request.session.get(_RENEWED) != (today := now.date().isoformat()):
        request.session[_RENEWED] = today
    if now - player.last_played_at > timedelta(days=1):
        Player.objects.filter(pk=player.pk).update(last_played_at=now)


def _address_to_confirm(request: HttpRequest) -> str:
    return addresses.to_confirm(request.user) if settings.SENDS_MAIL and request.user.is_authenticated else ""


def context(request: HttpRequest) -> dict[str, Any]:
    return {
        "player": SimpleLazyObject(lambda: player_of(request)),
        "sends_mail": settings.SENDS_MAIL,
        "address_to_confirm": lambda: _address_to_confirm(request),
        "signup": lambda: access.signup(request),
        "may_sign_up": lambda: admission.may_sign_up(request),
        "invitation_note": lambda: admission.note(request),
        "back_here": lambda: return_address.back_here(request),
    }
