from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_offline_and_news"),
        ("games", "0004_sizes_and_history"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="run",
            name="one_open_run_a_mode",
        ),
        migrations.AddField(
            model_name="run",
            name="origin_revision",
            field=models.PositiveBigIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="passing",
            field=models.BooleanField(default=False, editable=False),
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
                    ("signed_in", "Runs begun as a guest don't rank."),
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
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "recorded"), ("passing", False), ("puzzle", None), ("status", "playing")),
                fields=("player", "mode"),
                name="one_open_run_a_mode",
            ),
        ),
    ]
