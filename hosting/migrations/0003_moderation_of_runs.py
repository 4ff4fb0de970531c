"""Checks and reports point at the run, so that they outlast its entry. An entry's key is its run's."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0014_withheld_runs"), ("hosting", "0002_check_every_listed_score")]
    operations = [
        migrations.RemoveField("check", "asked_coach"),
        migrations.AlterField(
            "check",
            "entry",
            models.OneToOneField(
                "games.run", models.CASCADE, primary_key=True, related_name="fair_play", serialize=False
            ),
        ),
        migrations.RenameField("check", "entry", "run"),
        migrations.RemoveConstraint("report", "one_report_a_name"),
        migrations.RemoveConstraint("report", "one_report_a_score"),
        migrations.AlterField(
            "report",
            "entry",
            models.ForeignKey("games.run", models.CASCADE, blank=True, null=True, related_name="reports"),
        ),
        migrations.RenameField("report", "entry", "run"),
        migrations.AddConstraint(
            "report",
            models.UniqueConstraint(
                condition=models.Q(("run", None)), fields=("reporter", "player", "name"), name="one_report_a_name"
            ),
        ),
        migrations.AddConstraint(
            "report", models.UniqueConstraint(fields=("reporter", "run"), name="one_report_a_score")
        ),
    ]
