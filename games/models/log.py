"""The stored part of a run's log. games/log.py reads and writes it."""

from django.db import models

from games.models.runs import Run


class LogChunk(models.Model):
    """A stretch of a run's actions, Undos included, from revision `start`. Written once, never changed."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="chunks", db_index=False)
    start = models.PositiveBigIntegerField()
    actions = models.TextField()
    batches = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "start"], name="one_chunk_a_start")]

    def __str__(self) -> str:
        return f"Actions from {self.start}"
