"""The values of a run's `status` and `unranked` fields."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Status(models.TextChoices):
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"
    DISCARDED = "discarded"


class Unranked(models.TextChoices):
    """Why a run does not rank."""

    PRACTICE = "practice", _("Practice doesn't rank.")
    CHALLENGE = "challenge", _("A challenge doesn't rank.")
    ROOM = "room", _("A room's runs don't rank.")
    IMPORTED = "imported", _("An imported game doesn't rank.")
    MODE = "mode", _("Only 4×4 runs rank.")
    GUEST = "guest", _("Runs begun as a guest don't rank.")
    SIGNED_IN = "signed_in", _("Runs begun as a guest don't rank.")  # Unlike a new member's Daily, never entered.
    NOT_OPTED_IN = "not_opted_in", _("This run began before you joined the rankings.")
    OPTED_OUT = "opted_out", _("You left the rankings before this run ended.")
    ASSISTED = "assisted", _("Runs that use Undo don't rank.")
    TOKEN = "token", _("Runs played with an API token don't rank.")
    TOO_LONG = "too_long", _("This run went past the move limit for rankings.")
    UNFINISHED = "unfinished", _("Only finished runs rank.")
    LATE = "late", _("This Daily ended after its deadline.")
    DELETED = "deleted", _("You deleted your online records.")
    NO_MOVES = "no_moves", _("A run with no moves doesn't rank.")
