from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="former_ids",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="has_news",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="hide_arrows",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="install_offered",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="zone_pinned",
            field=models.BooleanField(default=False, help_text="Chosen in Settings, whatever the device reports."),
        ),
    ]
