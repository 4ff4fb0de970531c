"""Joining and leaving a room. Each public function that takes a code is one transaction."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Player
from accounts.names import nicknames
from games.errors import Refused
from rooms import lookups, tries
from rooms.errors import Removed, RoomClosed, RoomFull
from rooms.models import MOST_PLAYERS, MOST_SEATS, Room, Seat, State


@transaction.atomic
def join(player_id: int, code: str, nickname: str = "") -> Seat:
    """Seat the player, with a run if a round is on. Joining again changes nothing, not even the nickname."""
    player = Player.objects.lock(player_id)
    room = lookups.lock(code)
    seat = seat_of(player, room) or Seat(room=room, player=player, status=Seat.Status.LEFT)
    if seat.is_present:
        return seat
    require_admission(player, room)
    seat.nickname = clean_nickname(player, room, nickname)
    seat.status, seat.joined_at = Seat.Status.PRESENT, timezone.now()
    seat.save()
    latest = room.latest_round()
    if latest and latest.state_at(timezone.now()) != State.ENDED and not seat.tries.filter(round=latest).exists():
        tries.begin(latest, [seat])
    if room.host_id is None:
        room.change_host(player.pk)
    room.save_change()
    return seat


@transaction.atomic
def leave(player_id: int, code: str) -> None:
    """If the host leaves, the longest-standing player takes over."""
    player = Player.objects.lock(player_id)
    room = lookups.lock(code)
    if _give_up_seat(player, room) or room.is_hosted_by(player_id):
        pass_on_hosting(player_id, room)
        room.save_change()


@transaction.atomic
def watch_only(player_id: int, code: str) -> None:
    """The host stops playing, and stays the host."""
    player = Player.objects.lock(player_id)
    room = lookups.lock_as_host(player_id, code)
    if _give_up_seat(player, room):
        room.save_change()


def seat_of(player: Player, room: Room) -> Seat | None:
    """Also the seat of a player who has left or was removed."""
    return room.seats.of(player).first()


def require_admission(player: Player, room: Room) -> None:
    """Raise Refused unless the player, or a visitor, could join now. It stores nothing."""
    if seat := seat_of(player, room):
        if seat.is_present:
            return
        if seat.status == Seat.Status.REMOVED and not room.is_hosted_by(player.pk):
            raise Removed
    if player.barred:
        raise Refused(_("Staff have barred you, so your scores are not shown to other players."))
    if room.closed and not room.is_hosted_by(player.pk):
        raise RoomClosed
    if room.seats.present().count() >= MOST_PLAYERS:
        raise RoomFull
    if seat is None and room.seats.count() >= MOST_SEATS:
        raise Refused(_("Too many players have come and gone in that room. Its host can open a new one."))


def suggested_nickname(player: Player) -> str:
    """A member's username, or the name that a guest has in their latest room."""
    if player.user:
        return player.user.username
    return Seat.objects.of(player).listed().order_by("-joined_at").values_list("nickname", flat=True).first() or ""


def clean_nickname(player: Player, room: Room, typed: str) -> str:
    """The name as it will be stored, or a ValidationError. A member who types none gets their username."""
    nickname = names.normalize(typed)
    if player.user and nickname in {"", player.user.username}:
        nickname = player.user.username  # It may be longer than a nickname.
    elif nickname:
        nickname = nicknames.clean_nickname(nickname)
    else:
        raise ValidationError(_("Type a nickname."), code="required")
    nicknames.check_free(nickname, _names_of_others(player, room))
    return nickname


def pass_on_hosting(player_id: int, room: Room) -> None:
    """The caller holds the room's lock, and saves it."""
    if room.absent_host_id == player_id:
        room.absent_host = None
    if room.is_hosted_by(player_id):
        others = room.seats.present().exclude(player=player_id).longest_standing_first()
        room.change_host(others.values_list("player", flat=True).first())
        room.closed = room.closed and room.host_id is not None  # Otherwise nobody could open it again.


def _give_up_seat(player: Player, room: Room) -> bool:
    """Say whether the player had one. It is kept only for the sake of its results."""
    seat = room.seats.of(player).present().first()
    if seat and seat.tries.exists():
        seat.status = Seat.Status.LEFT
        seat.save(update_fields=["status"])
    elif seat:
        seat.delete()
    return seat is not None


def _names_of_others(player: Player, room: Room) -> list[str]:
    """Their nicknames, and the usernames of the members among them and of the host."""
    seats = room.seats.listed().exclude(player=player.pk or 0).values_list("nickname", "player__user__username")
    host = Player.objects.filter(pk=room.host_id or 0).exclude(pk=player.pk or 0).values_list("user__username")
    return [name for row in [*seats, *host] for name in row if name]
