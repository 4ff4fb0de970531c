from typing import Any

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def state_kinds(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A practice run came from its player's recorded run on the same tiles, if there is one."""
    runs: Any = apps.get_model("games", "Run").objects.using(schema_editor.connection.alias)
    alike = {name: models.OuterRef(name) for name in ("player", "mode", "seed")}
    origin = runs.filter(practice=False, **alike).order_by("created_at").values("pk")[:1]
    runs.filter(practice=True).update(kind="practice", origin=models.Subquery(origin))


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AddField(
            "run",
            "kind",
            models.CharField(
                choices=[("recorded", "Recorded"), ("practice", "Practice"), ("challenge", "Challenge")],
                default="recorded",
                max_length=10,
            ),
        ),
        migrations.AddField(
            "run",
            "origin",
            models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.run",
            ),
        ),
        migrations.RunPython(state_kinds),
    ]
