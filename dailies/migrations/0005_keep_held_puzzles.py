"""Until now a site with no DAILY_SALT used the empty salt, and browsers held the next two puzzles before they were
stored. Store those, so that the site's own salt changes only later ones."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import migrations
from django.utils import timezone

from games.engine import daily_seed, puzzle_date, puzzle_number

FIRST_ZONE = timedelta(hours=14)
DAYS_HELD = 2


def keep_held_puzzles(apps: Any, schema_editor: Any) -> None:
    if settings.DAILY_SALT or not apps.get_model("accounts", "Player").objects.exists():
        return
    Puzzle = apps.get_model("dailies", "Puzzle")
    last = puzzle_number((timezone.now() + FIRST_ZONE).date()) + DAYS_HELD
    puzzles = [Puzzle(number=number, seed=daily_seed(puzzle_date(number))) for number in range(1, last + 1)]
    Puzzle.objects.bulk_create(puzzles, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("dailies", "0004_salt")]
    operations = [migrations.RunPython(keep_held_puzzles, migrations.RunPython.noop)]
