"""What the review says of one position. static/js/replay/review-overlay.js shows the same records."""

from typing import Required, TypedDict

from django.utils.translation import gettext as _

from coach.reports import texts
from coach.reports.lit_squares import lit_squares
from coach.reports.notes import Note
from coach.reports.reason_texts import direction_name, tip_of
from coach.reports.records import GRADES, Fault


class Remark(TypedDict, total=False):
    verdict: Required[str]
    grade: str
    advice: str
    reason: str  # One sentence.
    figures: str  # This and `more` are folded away.
    more: str
    ways: dict[str, str]
    good: list[int]
    bad: list[int]
    line: str


def fault_remark(fault: Fault) -> Remark:
    why, figures, lit = fault["why"], texts.figures_text(fault), lit_squares(fault)
    tip = _("Tip: %(tip)s.") % {"tip": tip} if why and (tip := tip_of(why)) else ""
    return {
        **_headline(Note(fault["grade"], fault["played"], fault["better"])),
        "reason": texts.sentence_of(why) or figures,
        "figures": figures,
        "more": f"{tip} {texts.sentence_of(fault['despite'])}".strip(),
        "good": lit.good,
        "bad": lit.bad,
        "line": fault.get("line", ""),
    }


def plain_remark(letter: str, played: str, better: str) -> Remark:
    """For a move of which the report holds only its grade and the coach's choice."""
    reasons = {
        "b": _("The coach would play the same."),
        "g": _("The coach would play %(direction)s, but your move is about as good."),
    }
    reason = reasons.get(letter, "") % {"direction": direction_name(better)}
    return {**_headline(Note(GRADES[letter], played, better)), "reason": reason}


def _headline(note: Note) -> Remark:
    return {"verdict": note.verdict, "grade": note.grade, "advice": note.advice, "ways": note.ways}
