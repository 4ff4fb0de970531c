import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0019_set_starts_and_imports")]

    operations = [
        migrations.AddField(model_name="review", name="ending", field=models.JSONField(blank=True, null=True)),
        # A review that is under way starts again.
        migrations.DeleteModel(name="ReviewPiece"),
        migrations.CreateModel(
            name="ReviewPiece",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("first_move", models.PositiveIntegerField()),
                ("moves", models.TextField()),
                ("boards", models.JSONField()),
                ("moves_left", models.PositiveSmallIntegerField()),
                ("notes", models.JSONField(default=list)),
                (
                    "review",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pieces", to="games.review"
                    ),
                ),
            ],
            options={
                "default_permissions": [],
                "constraints": [models.UniqueConstraint(fields=("review", "first_move"), name="one_piece_from_a_move")],
            },
        ),
    ]
