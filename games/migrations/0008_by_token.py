from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_known_ones(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("games", "Run").objects.filter(unranked="token").update(by_token=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0007_long_pasts")]

    operations = [
        migrations.AddField(
            model_name="run", name="by_token", field=models.BooleanField(default=False, editable=False)
        ),
        migrations.RunPython(mark_known_ones, migrations.RunPython.noop),
    ]
