import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import translation

from coach.course.lessons import LESSONS
from coach.habits.verdict import Verdict, judge
from coach.verdicts.texts import HABIT_NAMES, sentence
from games.engine import MODES, IllegalMove, replay
from games.management.records import add_game_arguments, load_record
from games.management.terminal import table_text


class Command(BaseCommand):
    help = "Judge a 4×4 record: how well it kept each habit, and which lesson to take next."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_game_arguments(parser)
        parser.add_argument("--json", action="store_true", help="print the verdict as JSON")

    def handle(self, *args: Any, file: str, partial: bool, **options: Any) -> None:
        record = load_record(file, partial)
        if (size := MODES[record.mode].size) != 4:
            raise CommandError(f"Habits are judged on 4×4 boards only, and this record's is {size}×{size}.")
        try:
            verdict = judge(record, replay(record).top_tile)
        except IllegalMove as error:
            raise CommandError(str(error)) from None
        with translation.override("en"):
            self.stdout.write(json.dumps(verdict) if options["json"] else _as_text(verdict))


def _as_text(verdict: Verdict) -> str:
    lines = [sentence(verdict)]
    if lesson := LESSONS.get(verdict["lesson"] or 0):
        lines.append(f"Next: lesson {lesson.number}, {lesson.title}. {lesson.habit}")
    if shares := verdict["habits"]:
        rows = [(str(name), round(100 * shares[habit], 1)) for habit, name in HABIT_NAMES.items()]
        lines.append(table_text("Habits", ["Habit", "% of moves that kept it"], rows))
    return "\n".join(lines)
