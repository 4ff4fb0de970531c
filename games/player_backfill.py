"""Apply a staff change to every player, one batch a task, so that other tasks are not blocked."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

from celery import Task
from django.db import models, transaction
from django.utils import timezone

from accounts.models import Player
from background.queueing import enqueue

BATCH = 200
M = TypeVar("M", bound="PlayerBackfill")


class BackfillQuerySet(models.QuerySet[M]):
    def pending(self) -> Self:
        return self.filter(queued_at__isnull=False)

    def request_backfill(self) -> None:
        self.update(queued_at=timezone.now(), checked_up_to=0)


class PlayerBackfill(models.Model):
    """While a backfill is under way: when it was last queued, and the last player processed."""

    queued_at = models.DateTimeField(null=True, editable=False)
    checked_up_to = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        abstract = True


@transaction.atomic
def advance(row: BackfillQuerySet[Any], task: "Task[Any, Any]", work: Callable[[list[Player]], object]) -> None:
    """Do `work` on the next batch of players, under their locks, and queue `task` again if more are left."""
    if (due := row.pending().select_for_update(no_key=True).first()) is None:
        return
    players = Player.objects.filter(pk__gt=due.checked_up_to).order_by("pk").select_for_update(no_key=True)
    work(batch := list(players[:BATCH]))
    if len(batch) < BATCH:
        row.update(queued_at=None)
    else:
        row.update(queued_at=timezone.now(), checked_up_to=batch[-1].pk)
        enqueue(task, due.pk)
