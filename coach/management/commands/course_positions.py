import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser, call_command

from games.management.arguments import output_path


class Command(BaseCommand):
    help = "Find the lessons' positions, the guided game's tidy starts and the starter drills in pupils' games."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--output", type=Path, metavar="FOLDER", help="default: where the site reads them")

    def handle(self, *args: Any, output: Path | None, **options: Any) -> None:
        from coach.analysis import course_positions

        path = output_path(output and output / "positions.json", course_positions.PATH)
        path.write_text(json.dumps(course_positions.positions()) + "\n", encoding="utf-8")
        self.stdout.write(f"Wrote the course's positions to {path}.")
        call_command("starter_drills", output=output and output / "starters.json", stdout=self.stdout)
