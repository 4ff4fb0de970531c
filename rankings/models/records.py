"""A player's own records. `rebuild` can recompute every row from the runs."""

from django.db import models

from accounts.models import OwnedQuerySet, Player


class Totals(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="totals", db_index=False)
    size = models.PositiveSmallIntegerField()
    started = models.PositiveIntegerField(default=0)
    finished = models.PositiveIntegerField(default=0)
    merges = models.PositiveBigIntegerField(default=0)
    # The highest of any run's peaks, for the trophies.
    peak_tile = models.PositiveBigIntegerField(default=0)
    peak_score = models.PositiveBigIntegerField(default=0)
    peak_pairs = models.PositiveSmallIntegerField(default=0)
    peak_move = models.PositiveBigIntegerField(default=0)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "size"], name="one_total_a_size")]
        verbose_name_plural = "totals"

    def __str__(self) -> str:
        return f"Totals on {self.size}×{self.size}"


class Best(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="bests", db_index=False)
    kind = models.CharField(max_length=20, help_text='A mode, with "_assisted" where Undo was used.')
    score = models.PositiveBigIntegerField()

    objects = OwnedQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "kind"], name="one_best_a_kind")]

    def __str__(self) -> str:
        return f"Best in {self.kind}"


class TopTile(models.Model):
    """How many of a player's scored runs in one mode ended with this top tile."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="top_tiles", db_index=False)
    mode = models.CharField(max_length=10)
    tile = models.PositiveBigIntegerField()
    runs = models.PositiveIntegerField()

    objects = OwnedQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "mode", "tile"], name="one_count_a_top_tile")]

    def __str__(self) -> str:
        return f"Runs of {self.mode} that ended on {self.tile}"
