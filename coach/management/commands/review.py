import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from coach.reports.records import Fault, Report
from coach.reports.texts import figures_text, luck_text
from games.engine import DIRECTION_NAMES, IllegalMove, Record
from games.management.records import add_game_arguments, load_record
from games.management.terminal import board_text, progress_bar, table_text


class Command(BaseCommand):
    help = "Grade every move of a 4×4 record, and show its turning points."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_game_arguments(parser)
        parser.add_argument("--json", action="store_true", help="print the whole review as JSON")

    def handle(self, *args: Any, file: str, partial: bool, **options: Any) -> None:
        report = _review(load_record(file, partial))
        self.stdout.write(json.dumps(report) if options["json"] else _as_text(report))


def _review(record: Record) -> Report:
    from coach.analysis.review import CannotReview, review

    with progress_bar() as bar:
        task = bar.add_task("reviewing", total=len(record.moves))
        try:
            return review(record, lambda done, total: bar.update(task, completed=done))
        except (CannotReview, IllegalMove) as error:
            raise CommandError(str(error)) from None


def _as_text(report: Report) -> str:
    rows = [(grade.capitalize(), moves) for grade, moves in report["counts"].items()]
    grades = table_text(f"Accuracy: {report['accuracy']} of 100", ["Grade", "Moves"], rows)
    points = [_turning_point(point) for point in report["turning_points"]]
    none = "No turning points: no mistake spoilt a sound position."
    return "\n".join([grades, *_luck(report), "", *(points or [none])])


def _luck(report: Report) -> list[str]:
    if not (luck := report["luck"]) or not (answer := luck_text(report)):
        return []
    rise, moves, tiles = (round(luck[part]) for part in ("rise", "moves", "tiles"))
    return [f"Risk of a lock: {rise:+} points, {moves:+} from moves and {tiles:+} from tiles. {answer}"]


def _turning_point(point: Fault) -> str:
    played, better = DIRECTION_NAMES[point["played"]], DIRECTION_NAMES[point["better"]]
    heading = f"Move {point['move']:,}, {point['grade']}: {played} was played, and {better} was better."
    said = figures_text(point), point["reason"], f"The coach’s line: {point['line']}"
    return "\n".join([heading, board_text(point["cells"]), *said, ""])
