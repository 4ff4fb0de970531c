from typing import Any

from django.db import migrations


def forget_downloads(apps: Any, schema_editor: Any) -> None:
    """Their permissions would stay on offer in the admin, and no sweep would clear their retries."""
    apps.get_model("contenttypes.ContentType").objects.filter(
        app_label="games", model__in=["export", "exportpart"]
    ).delete()
    apps.get_model("games.Setback").objects.filter(task="play.exporting.prepare").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_ticket_key"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.DeleteModel("ExportPart"),
        migrations.DeleteModel("Export"),
        migrations.RunPython(forget_downloads, migrations.RunPython.noop),
    ]
