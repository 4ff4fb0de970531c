"""How staff admit new members: invitations, and sheets of ready-made accounts."""

import secrets
import uuid
from datetime import date, timedelta
from typing import Self

from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from accounts.models import User


def new_key() -> str:
    return secrets.token_urlsafe(12)


def in_two_weeks() -> date:
    return timezone.localdate() + timedelta(weeks=2)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> Self:
        return self.filter(used__lt=F("places"), last_day__gte=timezone.localdate())


class Invitation(models.Model):
    label = models.CharField("for whom", max_length=60, help_text="Such as Class 7B. Only staff see it.")
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    places = models.PositiveSmallIntegerField(
        default=30, validators=[MinValueValidator(1)], help_text="How many people can sign up with it."
    )
    used = models.PositiveSmallIntegerField(default=0, editable=False)
    last_day = models.DateField(default=in_two_weeks, help_text="In UTC.")

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.key])


class Sheet(models.Model):
    """Accounts that were made together."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    label = models.CharField("for whom", max_length=60)
    created_at = models.DateTimeField("made", default=timezone.now)

    class Meta:
        default_permissions = ["add", "view", "delete"]
        verbose_name = "sheet of accounts"
        verbose_name_plural = "sheets of accounts"

    def __str__(self) -> str:
        return self.label


class Slip(models.Model):
    """An account's place on a sheet. Its first password is worked out from the two, and never stored."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="slips")
    place = models.PositiveSmallIntegerField()
    user = models.OneToOneField(User, models.CASCADE)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Slip {self.pk}"
