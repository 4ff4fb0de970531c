from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("games", "0002_run_kinds"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="run",
            name="one_open_run_a_mode",
        ),
        migrations.RemoveConstraint(
            model_name="run",
            name="one_open_practice_run",
        ),
        migrations.RemoveConstraint(
            model_name="run",
            name="one_recorded_run_a_puzzle",
        ),
        migrations.RemoveField(
            model_name="run",
            name="practice",
        ),
        migrations.AddField(
            model_name="run",
            name="origin_move",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="run",
            name="queued_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="run",
            name="unranked",
            field=models.CharField(
                blank=True,
                choices=[
                    ("practice", "Practice doesn't rank."),
                    ("challenge", "A challenge doesn't rank."),
                    ("mode", "Only 4×4 runs rank."),
                    ("guest", "Runs begun as a guest don't rank."),
                    ("not_opted_in", "This run began before you joined the rankings."),
                    ("opted_out", "You left the rankings before this run ended."),
                    ("assisted", "Runs that use Undo don't rank."),
                    ("token", "Runs played with an API token don't rank."),
                    ("too_long", "This run went past the move limit for rankings."),
                    ("unfinished", "Only finished runs rank."),
                    ("late", "This Daily ended after its deadline."),
                    ("deleted", "You deleted your online records."),
                    ("no_moves", "A run with no moves doesn't rank."),
                ],
                max_length=12,
                verbose_name="unranked because",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(condition=models.Q(("origin__isnull", False)), fields=["origin"], name="runs_by_origin"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("queued_at__isnull", False)), fields=["queued_at"], name="head_starts_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "recorded"), ("puzzle", None), ("status", "playing")),
                fields=("player", "mode"),
                name="one_open_run_a_mode",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "recorded")), fields=("player", "puzzle"), name="one_recorded_run_a_puzzle"
            ),
        ),
    ]
