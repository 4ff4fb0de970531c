from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from games.management.arguments import count, output_path
from games.management.terminal import track

_ROUNDS = {"early": 240, "late": 120}


class Command(BaseCommand):
    help = "Learn one of the coach's value tables from self-play. The defaults rebuild the tables that Twofold ships."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--table",
            choices=_ROUNDS,
            default="early",
            help="default: early. The late table builds on it, so must be learnt again after it",
        )
        parser.add_argument(
            "--rounds",
            type=count,
            help="default: {early} of 1,000 games, or {late} of 10 million moves for the late table".format(**_ROUNDS),
        )
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: the table that the coach reads")

    def handle(self, *args: Any, table: str, rounds: int | None, output: Path | None, **options: Any) -> None:
        from games.bots import late_table
        from games.bots import table as early_table
        from games.bots.training import early, late

        stored, training = (early_table, early) if table == "early" else (late_table, late)
        path, rounds = output_path(output, stored.PATH), rounds or _ROUNDS[table]
        weights = training.untrained()
        scores = list(track(training.rounds(weights, rounds), "training", rounds))
        stored.save(weights, path)
        self.stdout.write(f"Wrote {path}. Without search, the last round averaged {scores[-1]:,.0f} points.")
