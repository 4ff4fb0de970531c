"""The time by which background work deletes and expires things."""

import logging
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db import models, transaction
from django.utils import timezone

from accounts.models import Player

USUAL_GAP = timedelta(hours=1)  # A running site reads the clock every quarter hour.
TIME_TO_CORRECT = timedelta(days=3)
logger = logging.getLogger(__name__)


class TrustedTime(models.Model):
    """The last reading of the clock that is trusted.

    A jump forwards may be a wrong clock or a site that was switched off. It is trusted only when it has lasted for
    TIME_TO_CORRECT, and until then nothing more is deleted for its age.
    """

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    moment = models.DateTimeField()
    jumped_to = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_trusted_time")]
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.moment)

    @classmethod
    @transaction.atomic
    def read(cls) -> datetime:
        """The present, or the time before a jump that is not trusted yet. It is never ahead of the clock."""
        trusted, _ = cls.objects.select_for_update().get_or_create(id=1, defaults={"moment": _last_play})
        if (now := timezone.now()) < (trusted.jumped_to or trusted.moment) - USUAL_GAP:
            # Rate limits that began before the clock was set back would last until it caught up.
            transaction.on_commit(cache.clear, robust=True)
        trusted._advance(now)
        trusted.save()
        return trusted.moment

    def _advance(self, now: datetime) -> None:
        if now <= self.moment + USUAL_GAP:
            self.moment, self.jumped_to = now, None
        elif self.jumped_to is None or now < self.jumped_to:
            logger.info("The site was stopped, or its clock has jumped, since %s. Pruning waits", self.moment)
            self.jumped_to = now
        elif now > self.jumped_to + TIME_TO_CORRECT + USUAL_GAP:  # The first jump has lasted, and this is another.
            self.moment, self.jumped_to = self.jumped_to, now
        elif now >= self.jumped_to + TIME_TO_CORRECT:
            self.moment, self.jumped_to = now, None


def _last_play() -> datetime:
    """What a site's first reading is compared with."""
    return Player.objects.aggregate(last=models.Max("last_played_at"))["last"] or timezone.now()
