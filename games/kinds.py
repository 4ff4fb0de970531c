"""The kinds of run, and what each counts for."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    RECORDED = "recorded", _("Recorded")
    PRACTICE = "practice", _("Practice")
    CHALLENGE = "challenge", _("Challenge")
    ROOM = "room", _("Room")
    IMPORTED = "imported", _("Imported")


@dataclass(frozen=True)
class KindRules:
    # Toward statistics, Bests, streaks, trophies and rankings. Only such a run can be its mode's open run or
    # its puzzle's recorded run. The others are side runs, which replace nothing.
    counts: bool = False
    allows_undo: bool = True
    allows_hints: bool = False
    celebrates: bool = True  # At the mode's goal tile.


KINDS: dict[str, KindRules] = {
    Kind.RECORDED: KindRules(counts=True),
    Kind.PRACTICE: KindRules(allows_hints=True),
    Kind.CHALLENGE: KindRules(allows_undo=False),
    Kind.ROOM: KindRules(allows_undo=False, celebrates=False),
    Kind.IMPORTED: KindRules(allows_undo=False, celebrates=False),
}
