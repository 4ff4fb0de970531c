from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trophies", "0003_announcements"),
    ]

    operations = [
        migrations.AddField(
            model_name="trophy",
            name="texts",
            field=models.JSONField(default=dict, editable=False),
        ),
    ]
