import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from coach.reports.texts import figures_text, luck_text
from games.engine import DIRECTION_NAMES, IllegalMove, Record
from games.management.records import load_record


class Command(BaseCommand):
    help = "Grade every move of a 4×4 record, and show its turning points."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help='a record, or "-" for standard input')
        parser.add_argument("--json", action="store_true", help="print the whole review as JSON")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        result = _review(load_record(file))
        self.stdout.write(json.dumps(result) if options["json"] else _report(result))


def _review(record: Record) -> dict[str, Any]:
    from coach.analysis.review import CannotReview, review
    from games.management.terminal import progress_bar

    with progress_bar() as bar:
        task = bar.add_task("reviewing", total=len(record.moves))
        try:
            return review(record, lambda done, total: bar.update(task, completed=done))
        except (CannotReview, IllegalMove) as error:
            raise CommandError(str(error)) from None


def _report(result: dict[str, Any]) -> str:
    from games.management.terminal import table_text

    rows = [(grade.capitalize(), moves) for grade, moves in result["counts"].items()]
    grades = table_text(f"Accuracy: {result['accuracy']} of 100", ["Grade", "Moves"], rows)
    points = [_turning_point(point) for point in result["turning_points"]]
    none = "No turning points: no mistake spoilt a sound position."
    return "\n".join([grades, *_luck(result), "", *(points or [none])])


def _luck(result: dict[str, Any]) -> list[str]:
    if not (answer := luck_text(result)):
        return []
    rise, moves, tiles = (round(result["luck"][part]) for part in ("rise", "moves", "tiles"))
    return [f"Risk of a lock: {rise:+} points, {moves:+} from moves and {tiles:+} from tiles. {answer}"]


def _turning_point(point: dict[str, Any]) -> str:
    played, better = DIRECTION_NAMES[point["played"]], DIRECTION_NAMES[point["better"]]
    rows = ("".join(f"{tile or '.':>6}" for tile in point["cells"][n : n + 4]) for n in range(0, 16, 4))
    heading = f"Move {point['move']:,}, {point['grade']}: {played} was played, and {better} was better."
    return "\n".join([heading, *rows, figures_text(point), point["reason"], f"The coach’s line: {point['line']}", ""])
