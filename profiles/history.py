"""A player's past runs, a page at a time. A page begins at a run, so a deep one costs no more than the first."""

from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.db.models import Q
from django.utils.translation import gettext, gettext_lazy

from accounts.http import Missing
from accounts.models import Player
from games.kinds import Kind
from games.models import Run, Status
from games.models.runs import RunQuerySet
from games.names import mode_choices

PAGE_SIZE = 15
_KINDS: dict[str, tuple[Any, Q]] = {
    "": (gettext_lazy("All runs"), Q()),
    "finished": (gettext_lazy("Finished"), Q(status=Status.FINISHED)),
    "abandoned": (gettext_lazy("Abandoned"), Q(status=Status.ABANDONED)),
    "assisted": (gettext_lazy("Assisted"), Q(assisted=True)),
    "unassisted": (gettext_lazy("Unassisted"), Q(assisted=False)),
    "practice": (gettext_lazy("Practice"), Q(kind=Kind.PRACTICE)),
    "challenge": (gettext_lazy("Challenges"), Q(kind=Kind.CHALLENGE)),
    "room": (gettext_lazy("Rooms"), Q(kind=Kind.ROOM, move_count__gt=0)),
    "imported": (gettext_lazy("Imported"), Q(kind=Kind.IMPORTED)),
}
_SIDE_KINDS = [Kind.CHALLENGE, Kind.ROOM, Kind.PRACTICE, Kind.IMPORTED]


class HistoryFilter(forms.Form):
    mode = forms.ChoiceField(
        label=gettext_lazy("Mode"), choices=lambda: [("", gettext("All modes")), *mode_choices()], required=False
    )
    kind = forms.ChoiceField(
        label=gettext_lazy("Kind"), choices=[(kind, name) for kind, (name, _) in _KINDS.items()], required=False
    )
    before = forms.UUIDField(required=False, widget=forms.HiddenInput)
    after = forms.UUIDField(required=False, widget=forms.HiddenInput)


class Page(NamedTuple):
    runs: list[Run]
    number: int
    has_older: bool


class History:
    """Ended runs by when they ended; or side runs of one kind, open ones too, by when they began."""

    def __init__(self, player: Player, mode: str = "", kind: str = "") -> None:
        self._own = Run.objects.of(player)
        if kind in _SIDE_KINDS:
            runs, self._time = self._own.filter(_KINDS[kind][1]).exclude(status=Status.DISCARDED), "created_at"
        else:
            runs, self._time = self._own.recorded().scored().filter(_KINDS[kind][1]), "ended_at"
        self._runs = (runs.filter(mode=mode) if mode else runs).order_by(f"-{self._time}", "-pk")

    def page(self, number: int, before: UUID | None = None, after: UUID | None = None) -> Page:
        """The runs just before or after one. With neither, `number` counts pages from the newest."""
        if after:
            runs, has_older = list(self._beyond(after, "gt").reverse()[:PAGE_SIZE])[::-1], True
        else:
            rest = self._beyond(before, "lt") if before else self._runs[max(number - 1, 0) * PAGE_SIZE :]
            runs = list(rest[: PAGE_SIZE + 1])
            has_older = len(runs) > PAGE_SIZE
        if number < 1 or (number > 1 and not runs):
            raise Missing(gettext("There is no page %(number)d in this history.") % {"number": number})
        return Page(runs[:PAGE_SIZE], number, has_older and bool(runs))

    def _beyond(self, run_id: UUID, side: str) -> RunQuerySet:
        moment = self._own.filter(pk=run_id).values_list(self._time, flat=True).first()
        if moment is None:
            return self._runs.none()
        past_a_tie = Q(**{f"{self._time}__{side}": moment}) | Q(**{f"pk__{side}": run_id})
        return self._runs.filter(past_a_tie, **{f"{self._time}__{side}e": moment})


def side_kinds_played(player: Player, mode: str) -> dict[str, Any]:
    """The name of each kind of side run that the player has, since each is listed apart."""
    return {kind: _KINDS[kind][0] for kind in _SIDE_KINDS if History(player, mode, kind).page(1).runs}
