"""Challenges, and the runs played on their tiles."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.links import makers_language
from accounts.models import OwnedQuerySet, Player
from accounts.names.nicknames import LONGEST_NICKNAME
from clubs import keys
from games.models import Run, Status


class Challenge(models.Model):
    """The maker is its run's player. A rematch exists from its run's start, and opens to others at its finish."""

    key = models.CharField(max_length=keys.LENGTH, unique=True, default=keys.new_key, editable=False)
    run = models.OneToOneField(Run, models.CASCADE)
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="rematch")
    # The maker's language, for the link preview, which a chat fetches once for all its readers.
    language = models.CharField(max_length=20, default=makers_language)
    created_at = models.DateTimeField(default=timezone.now)
    # It only rises, so a deleted guest's number is never given to another.
    last_guest_number = models.PositiveIntegerField(default=0, editable=False)

    def __str__(self) -> str:
        return f"Challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.key])

    @property
    def maker(self) -> Player:
        return self.run.player


class AttemptQuerySet(OwnedQuerySet["Attempt"]):
    def finished(self) -> Self:
        return self.filter(run__status=Status.FINISHED)

    def latest_nickname(self) -> str:
        return self.exclude(nickname="").order_by("-pk").values_list("nickname", flat=True).first() or ""

    def pending(self) -> Self:
        return self.filter(queued_at__isnull=False)


class Attempt(models.Model):
    """A player's one run of a challenge. The maker's is the run that it was made from."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="attempts", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    run = models.OneToOneField(Run, models.CASCADE)
    seen = models.BooleanField("seen by the maker", default=False)
    # A guest is shown by their nickname, or else by their number. Once they have an account, by its name.
    nickname = models.CharField(max_length=LONGEST_NICKNAME, blank=True)
    guest_number = models.PositiveIntegerField(null=True, editable=False)
    # The points of each move, once the run has finished and someone has asked for them.
    gains = models.JSONField(null=True, editable=False)
    # Set while the task that computes `gains` is pending.
    queued_at = models.DateTimeField(null=True, editable=False)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_attempt_a_challenge")]
        indexes = [models.Index(fields=["queued_at"], condition=Q(queued_at__isnull=False), name="gains_due")]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"
