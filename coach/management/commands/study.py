import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from coach.positions.codes import BadPosition, why_no_move
from coach.positions.orientations import orientation_of, standard_form
from coach.positions.reading import read_position
from coach.reports.records import LOCK_MOVES, StudyReport
from coach.study import turned
from games.engine import DIRECTION_NAMES, Cells
from games.management.terminal import board_text, table_text


class Command(BaseCommand):
    help = "Show each direction's risk on a 4×4 position, and the coach's line."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("code", help="a position's code, an address that ends in one, or four rows of numbers")
        parser.add_argument("--json", action="store_true", help="print the answer as JSON")

    def handle(self, *args: Any, code: str, **options: Any) -> None:
        report = _study(cells := _playable(code))
        self.stdout.write(json.dumps(report) if options["json"] else f"{board_text(cells)}\n\n{_as_text(report)}")


def _playable(text: str) -> Cells:
    try:
        cells = read_position(text)
    except BadPosition as error:
        raise CommandError(str(error)) from None
    if cause := why_no_move(cells):
        raise CommandError(cause)
    return cells


def _study(cells: Cells) -> StudyReport:
    """By way of the standard form, so that the figures are the page's."""
    from coach.analysis.hints import CannotHint
    from coach.analysis.study import study

    try:
        return turned(study(standard_form(cells)), orientation_of(cells))
    except CannotHint as error:
        raise CommandError(str(error)) from None


def _as_text(report: StudyReport) -> str:
    options = sorted(report["options"].items(), key=lambda item: item[1]["figure"])
    rows = [(DIRECTION_NAMES[way], f"{option['figure']:.1f}%", f"{option['loss']:.1f}") for way, option in options]
    table = table_text(f"Risk of game over within {LOCK_MOVES} moves", ["Move", "Risk", "Above the least"], rows)
    line = "".join(step["move"] for step in report["line"])
    return f"{table}\nThe coach would play {DIRECTION_NAMES[report['best']]}. Its line, on random tiles: {line}"
