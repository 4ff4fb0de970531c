"""Why a room said no. Each message is for the player. A refused nickname is a ValidationError."""

from django.utils.translation import gettext as _

from accounts.http import Forbidden, Missing
from games.errors import NotYet, Refused
from games.models import Run
from rooms.models import MOST_PLAYERS


class WrongCode(Missing):
    def __init__(self) -> None:
        super().__init__(_("No room has that code. Check it and try again."))


class RoomGone(Missing):
    def __init__(self, by_staff: bool = False) -> None:
        expired = _("That room has expired: nobody used it for a day.")
        super().__init__(_("This site's staff have closed that room.") if by_staff else expired)


class NotHost(Forbidden):
    def __init__(self) -> None:
        super().__init__(_("Only the room's host can do that."))


class RoomFull(Refused):
    def __init__(self) -> None:
        super().__init__(_("That room is full: it holds %(most)d players.") % {"most": MOST_PLAYERS})


class RoomClosed(Refused):
    def __init__(self) -> None:
        super().__init__(_("The host has closed that room to newcomers."))


class Removed(Refused):
    def __init__(self) -> None:
        super().__init__(_("The host has removed you from that room."))


class NotStarted(NotYet, Refused):
    """A page sends its moves again in a moment. The API refuses them."""

    def __init__(self, run: Run) -> None:
        super().__init__(_("The round has not started yet."), run)
