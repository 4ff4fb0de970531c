from django.db import migrations, models


def mark_known_ones(apps, schema_editor):
    apps.get_model("games", "Run").objects.filter(unranked="token").update(by_token=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0007_long_pasts")]

    operations = [
        migrations.AddField(
            model_name="run", name="by_token", field=models.BooleanField(default=False, editable=False)
        ),
        migrations.RunPython(mark_known_ones, migrations.RunPython.noop),
    ]
