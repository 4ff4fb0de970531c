import json
from functools import partial
from typing import Any

from django.core.management import BaseCommand, CommandParser

from coach.habits import LAST_LESSON, figures, pupils
from games.management.arguments import count, output_path
from games.management.terminal import table_text, track


class Command(BaseCommand):
    help = "Measure what each lesson is worth: pupils who know 0 to 5 lessons play seeds 1-N."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", help="default: the one that the lessons read")
        parser.add_argument("--games", type=count, default=figures.GAMES, metavar="N", help="default: %(default)s")
        parser.add_argument("--jobs", type=count, metavar="CORES", help="default: all of them")

    def handle(self, *args: Any, file: str | None, games: int, jobs: int | None, **options: Any) -> None:
        path = output_path(file, figures.PATH)
        measured = [_measure(lessons, games, jobs) for lessons in range(LAST_LESSON + 1)]
        fields = {"command": f"manage.py pupils --games {games}", "pupils": [row._asdict() for row in measured]}
        path.write_text(json.dumps(fields, indent=2) + "\n", encoding="utf-8")
        rows = [(str(lessons), row.median_score, row.made_2048) for lessons, row in enumerate(measured)]
        self.stdout.write(table_text(f"Seeds 1-{games}", ["Lessons known", "Median score", "Made 2048"], rows))
        self.stdout.write(f"Wrote {path}.")


def _measure(lessons: int, games: int, jobs: int | None) -> figures.PupilFigures:
    from games.bots.parallel import map_seeds

    playing = map_seeds(partial(pupils.play, lessons), range(1, games + 1), jobs)
    return figures.PupilFigures.of([end for _, _, end, _ in track(playing, f"{lessons} lessons", games)])
