"""Clubs, and who is in them."""

import uuid

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import OwnedQuerySet, Player
from clubs import keys

LONGEST_NAME = 40


class Club(models.Model):
    """Its row is the lock that every change to its members takes, after the acting player's."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    invite = models.CharField(max_length=keys.LENGTH, unique=True, default=keys.new_key, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])

    @property
    def invite_path(self) -> str:
        return reverse("club-invite", args=[self.invite])


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    is_owner = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    # Set while the runs from before the player joined still need their fair-play checks: see play/club_checks.py.
    unchecked_since = models.DateTimeField(null=True, default=timezone.now, editable=False)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        ordering = ["joined_at", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club"),
            models.UniqueConstraint(fields=["club"], condition=Q(is_owner=True), name="one_owner_a_club"),
        ]
        indexes = [
            models.Index(
                fields=["unchecked_since"], condition=Q(unchecked_since__isnull=False), name="members_to_check"
            )
        ]

    def __str__(self) -> str:
        return str(self.player)


class Removal(models.Model):
    """A player whom the owner removed. They know the invite link, so it is closed to them until it is renewed."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="removals", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")
    removed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_removal_a_club")]

    def __str__(self) -> str:
        return f"Removal from {self.club_id}"
