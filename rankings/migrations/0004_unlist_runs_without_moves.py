"""Take Dailies that were ended at move 0 off the boards, as they now never get there."""

from typing import Any

from django.db import migrations
from django.db.models import F

NODE_OF_ZERO = 1 << 22  # The only node of a board's tree that counts a score of 0.


def unlist(apps: Any, schema_editor: Any) -> None:
    board, entry, standing, tally = (
        apps.get_model("rankings", name) for name in ("Board", "Entry", "Standing", "Tally")
    )
    unplayed = entry.objects.filter(run__move_count=0, score=0)
    # A player has one run of a Daily, so no next best takes the row's place.
    for row in standing.objects.filter(entry__in=unplayed):
        board.objects.filter(pk=row.board_id).update(size=F("size") - 1)
        tally.objects.filter(board=row.board_id, node=NODE_OF_ZERO).update(count=F("count") - 1)
        row.delete()
    apps.get_model("games", "Run").objects.filter(entry__in=unplayed).update(unranked="no_moves")
    unplayed.delete()


class Migration(migrations.Migration):
    dependencies = [("rankings", "0003_count_past_runs"), ("games", "0003_side_runs")]
    operations = [migrations.RunPython(unlist, migrations.RunPython.noop)]
