from django.db import migrations, models

import accounts.links


class Migration(migrations.Migration):
    dependencies = [
        ("dailies", "0002_long_pasts"),
    ]

    operations = [
        migrations.AddField(
            model_name="sharelink",
            name="language",
            field=models.CharField(default=accounts.links.makers_language, max_length=20),
        ),
    ]
