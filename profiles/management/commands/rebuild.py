from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand

from accounts.models import Player
from profiles import players


class Command(BaseCommand):
    help = "Recompute statistics, Bests and streaks from the runs. Safe while the site is running."

    def handle(self, *args: Any, **options: Any) -> None:
        ids = list(Player.objects.values_list("pk", flat=True))
        for player_id in ids:
            with suppress(Player.DoesNotExist):  # Deleted or merged since the list was made.
                players.rebuild(player_id)
        self.stdout.write(f"Players rebuilt: {len(ids):,}.")
