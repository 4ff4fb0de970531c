from typing import Any

from django.db import migrations


def rename_permissions(apps: Any, old: str, new: str, label: str) -> None:
    """RenameModel renames the content type, but not its permissions."""
    permissions = apps.get_model("auth.Permission").objects.filter(content_type__app_label="games")
    for action in ("add", "change", "delete", "view"):
        permissions.filter(codename=f"{action}_{old}").update(codename=f"{action}_{new}", name=f"Can {action} {label}")


class Migration(migrations.Migration):
    """The tables keep their names."""

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("games", "0016_no_prepared_downloads"),
    ]

    operations = [
        migrations.AlterModelTable("setback", "games_setback"),
        migrations.RenameModel("Setback", "TaskRetry"),
        migrations.AlterModelOptions(
            "taskretry", {"default_permissions": [], "permissions": [("change_setback", "Can change setback")]}
        ),
        migrations.AlterModelTable("yardstick", "games_yardstick"),
        migrations.RenameModel("Yardstick", "BotScores"),
        migrations.AlterModelOptions("botscores", {"verbose_name_plural": "bot scores"}),
        migrations.RunPython(
            lambda apps, _: rename_permissions(apps, "yardstick", "botscores", "bot scores"),
            lambda apps, _: rename_permissions(apps, "botscores", "yardstick", "yardstick"),
        ),
    ]
