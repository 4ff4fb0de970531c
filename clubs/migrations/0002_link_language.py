from django.db import migrations, models

import accounts.links


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="language",
            field=models.CharField(default=accounts.links.makers_language, max_length=20),
        ),
    ]
