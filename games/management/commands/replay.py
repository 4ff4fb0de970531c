import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.engine import IllegalMove, replay
from games.management.records import load_record


class Command(BaseCommand):
    help = "Replay a record and print its result as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help='a record, or "-" for standard input')

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            state = replay(load_record(file))
        except IllegalMove as error:
            raise CommandError(str(error)) from None
        self.stdout.write(json.dumps({**state._asdict(), "top_tile": state.top_tile, "locked": state.locked}))
