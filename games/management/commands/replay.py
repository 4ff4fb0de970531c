import json
from typing import Any

from django.core.management import BaseCommand, CommandParser

from games.management.records import add_game_arguments, load_game


class Command(BaseCommand):
    help = "Replay a game and print its result as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_game_arguments(parser)

    def handle(self, *args: Any, file: str, partial: bool, **options: Any) -> None:
        state = load_game(file, partial).state
        self.stdout.write(json.dumps({**state._asdict(), "top_tile": state.top_tile, "locked": state.locked}))
