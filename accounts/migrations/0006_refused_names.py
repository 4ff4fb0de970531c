import hashlib
from typing import Any

from django.db import migrations, models

from accounts import names


def keep_names_already_refused(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    refused = apps.get_model("accounts", "User").objects.using(alias).exclude(refused_name="")
    for name in refused.values_list("refused_name", flat=True):
        digest = hashlib.sha256(names.undisguised(name).encode()).hexdigest()
        apps.get_model("accounts", "RefusedName").objects.using(alias).get_or_create(digest=digest)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_first_passwords_and_refused_names")]

    operations = [
        migrations.CreateModel(
            name="RefusedName",
            fields=[("digest", models.CharField(max_length=64, primary_key=True, serialize=False))],
            options={"default_permissions": []},
        ),
        migrations.RunPython(keep_names_already_refused, migrations.RunPython.noop),
    ]
