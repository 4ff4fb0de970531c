from django.utils.translation import gettext as _

from games.models import Run


class Refused(Exception):
    """The rules forbid this now. Nothing was changed, and the message tells the player why."""

    def __init__(self, message: str, run: Run | None = None) -> None:
        super().__init__(message)
        self.run = run


class MovesMissing(Refused):
    """These moves follow others that the server does not have, as after a restore from an older backup."""

    def __init__(self, run: Run | None = None) -> None:
        super().__init__(_("The server no longer has the moves that led up to these."), run)


class NeedsConfirming(Exception):
    """This would abandon a run that is well under way."""

    def __init__(self, run: Run) -> None:
        self.run = run


class NotYet(Exception):
    """This cannot be done now, but can be later. The message tells the player why."""
