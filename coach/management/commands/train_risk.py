from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from games.management.arguments import count, output_path
from games.management.terminal import track

_ROUNDS = 100


class Command(BaseCommand):
    help = "Learn the review's risk table. The defaults rebuild the table that Twofold ships."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--rounds", type=count, default=_ROUNDS, help=f"of 1,000 games; default: {_ROUNDS}")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: the table that reviews read")

    def handle(self, *args: Any, rounds: int, output: Path | None, **options: Any) -> None:
        from coach.analysis import risk_table, risk_training
        from games.bots import table

        path = output_path(output, risk_table.PATH)
        weights = table.blank()
        boards = sum(track(risk_training.rounds(weights, rounds), "training", rounds))
        risk_table.save(weights, path)
        self.stdout.write(f"Wrote {path}, learnt from {boards:,} boards.")
