from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_first_passwords_and_refused_names"),
        ("games", "0010_runs_by_day"),
        ("rankings", "0005_long_pasts"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="held",
            field=models.BooleanField(default=False, verbose_name="held for staff"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(condition=models.Q(("held", True)), fields=["player"], name="entries_held"),
        ),
    ]
