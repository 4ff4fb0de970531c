"""What a page says of one graded move."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from coach.reports import texts
from coach.reports.reason_texts import direction_name, tip_of
from coach.reports.records import Fault

GRADE_NAMES = {
    "best": pgettext_lazy("grade", "Best"),
    "good": pgettext_lazy("grade", "Good"),
    "inaccuracy": pgettext_lazy("grade", "Inaccuracy"),
    "mistake": pgettext_lazy("grade", "Mistake"),
    "blunder": pgettext_lazy("grade", "Blunder"),
}


class Note(NamedTuple):
    grade: str
    played: str
    better: str
    figures: str = ""
    reason: str = ""
    tip: str = ""

    @property
    def is_fault(self) -> bool:
        return self.grade not in ("best", "good")

    @property
    def verdict(self) -> str:
        sentences = {
            "best": _("%(direction)s: best"),
            "good": _("%(direction)s: good"),
            "inaccuracy": _("%(direction)s: an inaccuracy"),
            "mistake": _("%(direction)s: a mistake"),
            "blunder": _("%(direction)s: a blunder"),
        }
        return sentences[self.grade] % {"direction": direction_name(self.played)}

    @property
    def advice(self) -> str:
        return _("%(direction)s was better") % {"direction": direction_name(self.better)} if self.is_fault else ""

    @property
    def ways(self) -> dict[str, str]:
        """The grade of each direction that gets an arrow."""
        return {self.played: self.grade} | ({self.better: "best"} if self.is_fault else {})


def note_on(fault: Fault) -> Note:
    tip = tip_of(fault["why"]) if fault["why"] else ""
    sentences = texts.figures_text(fault), texts.reason_text(fault), tip
    return Note(fault["grade"], fault["played"], fault["better"], *sentences)
