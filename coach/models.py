"""A player's drills, the accuracy of each reviewed run, a practice run's latest hint, and studied positions."""

from datetime import date, timedelta
from hashlib import blake2b
from typing import Self, TypeVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import OwnedQuerySet, Player
from coach.reports.records import Fault
from games.models import Run

INTERVALS = (1, 3, 7, 21, 60)  # The days until a missed drill comes back, each time that it is then solved.


def key_of(fault: Fault) -> str:
    """One position is one drill, in whichever run it came up."""
    return blake2b(repr((fault["cells"], fault["moves_left"])).encode(), digest_size=8).hexdigest()


class DrillQuerySet(OwnedQuerySet["Drill"]):
    def new(self) -> Self:
        return self.filter(answered_on=None).order_by("-id")

    def back_by(self, day: date) -> Self:
        return self.filter(due_on__lte=day).order_by("due_on", "id")

    def own(self) -> Self:
        return self.filter(move__isnull=False)


class Drill(models.Model):
    """A position to solve. A starter has no `move`, and no row until it has been answered."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="drills", db_index=False)
    key = models.CharField(max_length=16)
    run = models.ForeignKey(Run, models.SET_NULL, null=True, blank=True, related_name="+")
    move = models.PositiveIntegerField(null=True, blank=True)
    fault = models.JSONField()
    # The player's own dates. A drill that has been answered and is not due again is learnt.
    answered_on = models.DateField(null=True, blank=True)
    due_on = models.DateField(null=True, blank=True)
    misses = models.PositiveIntegerField(default=0)

    objects = DrillQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "key"], name="one_drill_a_position"),
            models.CheckConstraint(
                condition=models.Q(due_on=None)
                | models.Q(answered_on__isnull=False, due_on__gt=models.F("answered_on")),
                name="drills_come_back_after_an_answer",
            ),
        ]
        indexes = [
            models.Index(fields=["player", "answered_on", "id"], name="drills_by_answer"),
            models.Index(fields=["player", "due_on"], name="drills_due"),
        ]

    def __str__(self) -> str:
        return f"Drill {self.key}"

    def get_absolute_url(self) -> str:
        return reverse("drill", args=[self.key])

    def is_due(self, today: date) -> bool:
        return self.answered_on is None or (self.due_on is not None and self.due_on <= today)

    def schedule(self, solved: bool, today: date) -> None:
        """Record the first answer to a due drill. One that is solved the first time does not come back."""
        waited = (self.due_on - self.answered_on).days if self.due_on and self.answered_on else INTERVALS[-1]
        gap = next((gap for gap in INTERVALS if gap > waited), None) if solved else INTERVALS[0]
        self.answered_on, self.due_on = today, today + timedelta(gap) if gap else None
        self.misses += not solved


class Accuracy(models.Model):
    """A review's accuracy, stored apart from its report, so that a chart reads a few small rows."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="accuracies", db_index=False)
    ended_at = models.DateTimeField()
    percent = models.FloatField()
    like = models.CharField(max_length=10, blank=True)  # Only release 1.1.0 wrote this. It stays in the data download.

    objects = OwnedQuerySet["Accuracy"].as_manager()

    class Meta:
        verbose_name_plural = "accuracies"
        indexes = [models.Index(fields=["player", "ended_at"], name="accuracy_over_time")]

    def __str__(self) -> str:
        return f"{self.percent}% in {self.run_id}"


Asked = TypeVar("Asked", bound="Question")
_UNANSWERED = models.Q(advice__isnull=True, failure="")


class QuestionQuerySet(models.QuerySet[Asked]):
    def pending(self) -> Self:
        return self.filter(_UNANSWERED)


class Question(models.Model):
    """A board that the coach's worker has been asked about. It answers with advice, or a failure's code."""

    advice = models.JSONField(null=True, blank=True)
    failure = models.CharField(max_length=10, blank=True)
    queued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Hint(Question):
    """The coach's advice on the board that a run had at `revision`."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="+")
    revision = models.PositiveBigIntegerField()
    cells = models.JSONField()
    moves_left = models.PositiveSmallIntegerField(null=True, blank=True)

    objects = QuestionQuerySet["Hint"].as_manager()

    class Meta:
        indexes = [models.Index(fields=["queued_at"], condition=_UNANSWERED, name="hints_due")]

    def __str__(self) -> str:
        return f"Hint for {self.run_id}"


class StudiedPosition(Question):
    """The coach's advice on a position in its standard form. It does not say who asked."""

    code = models.CharField(max_length=16, primary_key=True)

    objects = QuestionQuerySet["StudiedPosition"].as_manager()

    class Meta:
        indexes = [models.Index(fields=["queued_at"], condition=_UNANSWERED, name="positions_due")]
        default_permissions = []

    def __str__(self) -> str:
        return f"Position {self.code}"


class RunVerdict(models.Model):
    """The verdict on an ended run, stored when a page first needs it."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="+")
    verdict = models.JSONField(null=True)  # A `Verdict` of coach/habits/verdict.py.

    def __str__(self) -> str:
        return f"Verdict on {self.run_id}"
