"""Retries of background tasks that were lost or failed."""

from typing import Any, Self

from celery import Task
from django.db import models


class TaskRetryQuerySet(models.QuerySet["TaskRetry"]):
    def of(self, task: "Task[Any, Any]") -> Self:
        return self.filter(task=task.name)

    def failed(self) -> Self:
        return self.filter(failed_at__isnull=False)

    def has_failed(self, task: "Task[Any, Any]", key: object) -> bool:
        """Whether the sweep has given up on this work, so that nobody should be told to wait for it."""
        return self.of(task).failed().filter(key=str(key)).exists()

    def forget(self, task: "Task[Any, Any]", key: object) -> None:
        """Reset the count of retries, for work that is requested again."""
        self.of(task).filter(key=str(key)).delete()


class TaskRetry(models.Model):
    """The retries for one pending row. The sweep removes it once that row is done or gone."""

    task = models.CharField(max_length=100)
    key = models.CharField(max_length=64)
    retries = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    failed_at = models.DateTimeField(null=True, blank=True)

    objects = TaskRetryQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["task", "key"], name="one_setback_a_row")]
        db_table = "games_setback"
        default_permissions = []
        permissions = [("change_setback", "Can change setback")]  # Sites have granted it under this name.

    def __str__(self) -> str:
        return f"{self.task}({self.key})"
