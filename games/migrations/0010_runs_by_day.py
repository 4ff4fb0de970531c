from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_first_passwords_and_refused_names"),
        ("games", "0009_filed_reviews"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["created_at"], name="runs_by_day"),
        ),
    ]
