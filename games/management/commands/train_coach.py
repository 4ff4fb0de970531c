from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from games.management.arguments import count, output_path
from games.management.terminal import track

_ROUNDS = 240


class Command(BaseCommand):
    help = "Learn the coach's value table from self-play. The defaults rebuild the table that Twofold ships."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--rounds", type=count, default=_ROUNDS, help=f"of 1,000 games; default: {_ROUNDS}")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: the table that the coach reads")

    def handle(self, *args: Any, rounds: int, output: Path | None, **options: Any) -> None:
        from games.bots import table, training

        path = output_path(output, table.PATH)
        weights = table.blank()
        scores = list(track(training.rounds(weights, rounds), "training", rounds))
        table.save(weights, path)
        self.stdout.write(f"Wrote {path}. Without search, the last round averaged {scores[-1]:,.0f} points.")
