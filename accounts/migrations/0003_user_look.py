from django.apps.registry import Apps
from django.db import migrations, models

import accounts.names.rules
from accounts.names import look


def fill_looks(apps: Apps, schema_editor: object) -> None:
    User = apps.get_model("accounts", "User")
    users = [User(pk=pk, look=look(name)) for pk, name in User.objects.values_list("pk", "username")]
    User.objects.bulk_update(users, ["look"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_offline_and_news"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="look",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(max_length=40, unique=True, validators=[accounts.names.rules.check_username]),
        ),
        migrations.RunPython(fill_looks, migrations.RunPython.noop),
    ]
