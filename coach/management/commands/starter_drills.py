import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from games.management.arguments import count, output_path

_DRILLS = 24


class Command(BaseCommand):
    help = "Find tidy drills in pupils' games. The defaults rebuild the starter drills that Twofold ships."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--drills", type=count, default=_DRILLS, help=f"the most to find; default: {_DRILLS}")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: the file that the site reads")

    def handle(self, *args: Any, drills: int, output: Path | None, **options: Any) -> None:
        from coach.analysis import starters

        path = output_path(output, starters.PATH)
        found = starters.drills(drills)
        path.write_text("[\n" + ",\n".join(map(json.dumps, found)) + "\n]\n", encoding="utf-8")
        self.stdout.write(f"Wrote {len(found)} drills to {path}.")
