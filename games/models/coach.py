"""Results of the bots' work: reviews, and their scores on a seed. A row without a result is pending."""

from typing import Self

from django.db import models
from django.utils import timezone

from games.models.runs import Run

_UNFILED = models.Q(report__isnull=False, filed=False)


class ReviewQuerySet(models.QuerySet["Review"]):
    def pending(self) -> Self:
        return self.filter(report__isnull=True, failure="")

    def unfiled(self) -> Self:
        return self.filter(_UNFILED)


class Review(models.Model):
    run = models.OneToOneField(Run, models.CASCADE, primary_key=True)
    percent_done = models.PositiveSmallIntegerField(default=0)
    report = models.JSONField(null=True, blank=True)
    # Until a long review is done, the report on as many of the run's last moves as it has grades.
    ending = models.JSONField(null=True, blank=True)
    failure = models.TextField(blank=True)
    # Whether the report's accuracy and mistakes have been added to the player's statistics and drills.
    filed = models.BooleanField(default=False, db_default=False)
    requested_at = models.DateTimeField(default=timezone.now)
    queued_at = models.DateTimeField(default=timezone.now)

    objects = ReviewQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["queued_at"], condition=models.Q(report__isnull=True, failure=""), name="reviews_due"),
            models.Index(fields=["queued_at"], condition=_UNFILED, name="reviews_unfiled"),
        ]

    def __str__(self) -> str:
        return f"Review of {self.run_id}"


class ReviewPiece(models.Model):
    """Some moves and the coach's notes on them, kept until the review is done so that any worker can carry on."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="pieces")
    first_move = models.PositiveIntegerField()
    moves = models.TextField()
    boards = models.JSONField()  # Before each move, and after the last.
    moves_left = models.PositiveSmallIntegerField()  # The coach works backwards, and has yet to review so many.
    notes = models.JSONField(default=list)  # On the other moves, in the order of play.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["review", "first_move"], name="one_piece_from_a_move")]
        default_permissions = []

    def __str__(self) -> str:
        return f"Review of {self.review_id} from move {self.first_move}"


class BotScoresQuerySet(models.QuerySet["BotScores"]):
    def pending(self) -> Self:
        return self.filter(lines__isnull=True)


class BotScores(models.Model):
    """Each bot's line, and Par, over the 300 moves of one seed: a list of `{bot, score, moves}`."""

    seed = models.PositiveBigIntegerField(primary_key=True)
    lines = models.JSONField(null=True, blank=True)
    queued_at = models.DateTimeField(default=timezone.now)

    objects = BotScoresQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["queued_at"], condition=models.Q(lines__isnull=True), name="yardsticks_due")]
        db_table = "games_yardstick"
        verbose_name_plural = "bot scores"

    def __str__(self) -> str:
        return f"Seed {self.seed}"
