"""What an imported run has beyond its row and its log."""

from django.db import models

from games.models.runs import Run


class Import(models.Model):
    """The tiles and times are large, so they stay out of the run's row. Written once, never changed."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="imported")
    digest = models.CharField(max_length=64, db_index=True)  # Of the game, so that it is stored once for a player.
    tiles = models.JSONField(null=True)  # Null for a record of ours that has a seed.
    times = models.JSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Import of {self.run_id}"
