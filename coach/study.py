"""Asking the coach about a position. Each is worked out once, in its standard form, for everyone."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Player
from background.queueing import enqueue
from coach import hints
from coach.fairness import why_no_study
from coach.models import StudiedPosition
from coach.positions.codes import cells_of, code_of, why_no_move
from coach.positions.orientations import Orientation, orientation_of, standard_form
from coach.reports.records import Option, StudyReport
from coach.tasks import study_position
from games.engine import Cells


class Answer(NamedTuple):
    """What the study board shows. Without a report, the advice says why."""

    advice: hints.Advice
    report: StudyReport | None = None

    @property
    def options(self) -> dict[str, Option]:
        return self.report["options"] if self.report else {}

    @property
    def figures(self) -> dict[str, str]:
        return {way: _("%(percent)s%%") % {"percent": round(option["figure"])} for way, option in self.options.items()}

    @property
    def grades(self) -> dict[str, str]:
        graded = {way: "good" if option["loses_nothing"] else "mistake" for way, option in self.options.items()}
        return graded | self.advice.ways


def ask(player: Player, cells: Cells, asker: int | str) -> Answer:
    """The answer so far. A new position is queued, and counts toward the limit of `asker`: a player or an address."""
    if cause := why_no_move(cells) or why_no_study(player, cells):
        return Answer(hints.Advice(cause))
    try:
        position = _find_or_queue(code_of(standard_form(cells)), asker)
    except limits.TooMany as error:
        return Answer(hints.Advice(str(error)))
    if not position.advice:
        given_up = _("The coach could not work this position out.")
        return Answer(hints.while_unanswered(position, study_position, given_up))
    report = turned(position.advice, orientation_of(cells))
    return Answer(hints.recommending(report["best"]), report)


def _find_or_queue(code: str, asker: int | str) -> StudiedPosition:
    if position := StudiedPosition.objects.filter(code=code).first():
        return position
    limits.count("new positions", asker)
    position, created = StudiedPosition.objects.get_or_create(code=code)
    if created:
        enqueue(study_position, code, player=asker)
    return position


def turned(report: StudyReport, orientation: Orientation) -> StudyReport:
    return {
        "best": orientation.way(report["best"]),
        "options": {orientation.way(way): option for way, option in report["options"].items()},
        "line": [
            {"move": orientation.way(step["move"]), "code": code_of(orientation.turn(cells_of(step["code"])))}
            for step in report["line"]
        ],
    }
