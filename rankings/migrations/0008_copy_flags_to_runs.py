"""Whether a score is shown becomes a fact about its run."""

from typing import Any

from django.db import migrations
from django.db.models import Max


def copy_flags(apps: Any, schema_editor: Any) -> None:
    runs = apps.get_model("games", "Run").objects
    runs.filter(entry__hidden=True).update(hidden=True)
    runs.filter(entry__held=True).update(held=True)
    runs.filter(entry__status="rejected").update(rejected=True)


def withdraw_deleted_records(apps: Any, schema_editor: Any) -> None:
    """A deletion used to mark only the runs that could rank. Every run begun before one of those is as old."""
    runs, players = apps.get_model("games", "Run").objects, apps.get_model("accounts", "Player").objects
    newest_deleted = runs.filter(unranked="deleted").values_list("player").annotate(Max("created_at"))
    for player, moment in list(newest_deleted):
        runs.filter(player=player, created_at__lte=moment).exclude(unranked="").update(withdrawn=True)
    under_way = apps.get_model("rankings", "Relisting").objects.exclude(erase_up_to=None)
    for player, moment in list(under_way.values_list("player", "erase_up_to")):
        players.filter(pk=player).update(erase_up_to=moment)


def unlist_deactivated(apps: Any, schema_editor: Any) -> None:
    """Their rows are out of sight while a Relisting exists, and the sweep queues its task."""
    relisting, standing = (apps.get_model("rankings", name) for name in ("Relisting", "Standing"))
    for player in set(standing.objects.filter(player__user__is_active=False).values_list("player", flat=True)):
        relisting.objects.get_or_create(player_id=player)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_erase_up_to"),
        ("games", "0014_withheld_runs"),
        ("rankings", "0007_latest_entries"),
    ]
    operations = [
        migrations.RunPython(copy_flags, migrations.RunPython.noop),
        migrations.RunPython(withdraw_deleted_records, migrations.RunPython.noop),
        migrations.RunPython(unlist_deactivated, migrations.RunPython.noop),
    ]
