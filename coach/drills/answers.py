"""What a drill's page says of an answer."""

from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from coach.drills.schedule import fault_to_show
from coach.habits import HOME
from coach.models import Drill
from coach.reports import texts
from coach.reports.notes import Note, note_on
from coach.reports.reason_texts import direction_name
from coach.reports.records import LOCK_MOVES, Fault

SHOW = "show"


@dataclass
class Answer:
    """`move` is a direction, SHOW, or "" before any try. `corner` is where a starter has its home."""

    drill: Drill
    move: str
    corner: str

    def __post_init__(self) -> None:
        self.fault: Fault = fault_to_show(self.drill, self.corner)

    @property
    def address(self) -> str:
        corner = "" if self.corner == HOME else f"&corner={self.corner}"
        return f"{self.drill.get_absolute_url()}?move={self.move}{corner}"

    @property
    def sound_moves(self) -> str:
        return "".join(way for way, option in self.fault["options"].items() if option["loses_nothing"])

    @property
    def counts(self) -> bool:
        """A direction that changes nothing is no answer."""
        return self.move == SHOW or self.move in self.fault["options"]

    @property
    def is_right(self) -> bool:
        return self.move in set(self.sound_moves)

    @property
    def is_over(self) -> bool:
        return self.is_right or self.move == SHOW

    @property
    def grade(self) -> str:
        return "best" if self.is_over else "mistake" if self.counts else ""

    @property
    def question(self) -> str:
        return _("Which move is safest?") if self.fault["measure"] == "lock" else _("Which move leads to most points?")

    @property
    def verdict(self) -> str:
        if not self.move:
            return self.question
        if self.move == SHOW:
            swipes = {"U": _("Swipe up ↑"), "D": _("Swipe down ↓"), "L": _("Swipe left ←"), "R": _("Swipe right →")}
            return swipes[self.fault["better"]]
        if not self.counts:
            return _("%(direction)s changes nothing.") % {"direction": direction_name(self.move)}
        sentence = _("Solved: %(direction)s is best.") if self.is_right else _("Not %(direction)s. Try again.")
        return sentence % {"direction": direction_name(self.move)}

    @property
    def also_sound(self) -> list[str]:
        """A sentence for each arrow that neither the verdict nor the note names."""
        others = [way for way in self.sound_moves if way not in {self.move, self.fault["better"]}]
        return [_("%(direction)s is just as good.") % {"direction": direction_name(way)} for way in others]

    @property
    def figure(self) -> str:
        """A risk names its span, or it would read as the chance that this very move ends the game."""
        if not (option := self.fault["options"].get(self.move)):
            return ""
        if self.fault["measure"] != "lock":
            return texts.option_text(self.fault["measure"], option)
        words = _("Risk of game over within %(moves)d moves: %(figure)d%%.")
        return words % {"moves": LOCK_MOVES, "figure": round(option["figure"])}

    @property
    def note(self) -> Note:
        """The note on the move that was played in the game."""
        return note_on(self.fault)

    @property
    def ways(self) -> dict[str, str]:
        if not self.is_over:
            return {self.move: self.grade}
        return dict.fromkeys(self.sound_moves, "good") | self.note.ways


def schedule_text(drill: Drill, today: date) -> str:
    if drill.is_due(today):
        return ""
    if drill.due_on is None:
        return _("You have learnt this one, so it will not come back.")
    if (days := (drill.due_on - today).days) == 1:
        return _("This drill comes back tomorrow.")
    text = ngettext("This drill comes back in %(days)d day.", "This drill comes back in %(days)d days.", days)
    return text % {"days": days}
