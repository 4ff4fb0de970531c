from django.db import migrations, models
from django.db.migrations.operations.base import Operation


def flag(name: str, label: str) -> list[Operation]:
    """True for the awards that exist, which are no news, and false for those to come."""
    return [
        migrations.AddField("award", name, models.BooleanField(label, default=True, editable=False)),
        migrations.AlterField("award", name, models.BooleanField(label, default=False, editable=False)),
    ]


class Migration(migrations.Migration):
    dependencies = [("trophies", "0002_catalogue")]

    operations = [
        *flag("seen", "seen in the cabinet"),
        *flag("shown", "announced to the player"),
        migrations.AddField("award", "shown_with", models.CharField(blank=True, editable=False, max_length=60)),
    ]
