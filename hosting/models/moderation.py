"""What players and the fair-play checks bring to staff. No label holds a name, since the admin's log keeps labels."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import LONGEST_USERNAME, Player
from games.models import Run


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> Self:
        return self.filter(outcome="")


class Report(models.Model):
    """Of the score of `run`, or else of the player's name."""

    class Outcome(models.TextChoices):
        RENAMED = "renamed", "New name required"
        HIDDEN = "hidden", "Score hidden"
        BARRED = "barred", "Player barred"
        DISMISSED = "dismissed"

    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports_made")
    player = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    name = models.CharField("name at the time", max_length=LONGEST_USERNAME)
    run = models.ForeignKey(Run, models.CASCADE, null=True, blank=True, related_name="reports")
    note = models.TextField(max_length=300, blank=True)
    created_at = models.DateTimeField("made", default=timezone.now)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["reporter", "player", "name"], condition=Q(run=None), name="one_report_a_name"
            ),
            models.UniqueConstraint(fields=["reporter", "run"], name="one_report_a_score"),
        ]
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class CheckQuerySet(models.QuerySet["Check"]):
    def pending(self) -> Self:
        return self.filter(queued_at__isnull=False)

    def held(self) -> Self:
        """Those that wait for staff, even if the player has since deleted their online records."""
        return self.filter(run__held=True, run__hidden=False, run__player__queued_at=None)

    def with_finding(self) -> Self:
        return self.exclude(finding="")


class Check(models.Model):
    """The fair-play check of a score in the rankings or in a club. It is never made again, so a release lasts."""

    class Finding(models.TextChoices):
        PAR = "par", "Follows Par's line for %(moves)d moves"
        COACH_LINE = "coach_line", "Follows the coach's line for %(moves)d moves"
        COPY = "copy", "Follows another player's earlier run for %(moves)d moves"
        AGREEMENT = "agreement", "Agrees with the coach on %(moves)d of 200 unforced moves"

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="fair_play")
    queued_at = models.DateTimeField(null=True, default=timezone.now)
    finding = models.CharField(max_length=10, choices=Finding, blank=True)
    moves = models.PositiveIntegerField(default=0)
    # Not a foreign key, so that deleting runs need not look here.
    copied_run = models.UUIDField(null=True, blank=True)
    released_at = models.DateTimeField(null=True, blank=True)

    objects = CheckQuerySet.as_manager()

    class Meta:
        default_permissions = ["view", "change"]
        indexes = [models.Index(fields=["queued_at"], condition=Q(queued_at__isnull=False), name="checks_due")]
        verbose_name = "held score"

    def __str__(self) -> str:
        return f"Check of {self.run_id}"
