"""A long past's download, as a worker writes it. It is kept here because machines share no disk."""

from datetime import timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models import OwnedQuerySet, Player

KEPT_FOR = timedelta(days=1)


class ExportQuerySet(OwnedQuerySet["Export"]):
    def pending(self) -> Self:
        return self.filter(queued_at__isnull=False)

    def expired(self) -> Self:
        return self.filter(requested_at__lte=timezone.now() - KEPT_FOR)

    def kept(self) -> Self:
        return self.filter(requested_at__gt=timezone.now() - KEPT_FOR)


class Export(models.Model):
    player = models.OneToOneField(Player, models.CASCADE)
    requested_at = models.DateTimeField(default=timezone.now)
    queued_at = models.DateTimeField(null=True, default=timezone.now)
    # Where in the document the stored parts end; see play/export.py.
    bookmark = models.JSONField(default=list)

    objects = ExportQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Download for player {self.player_id}"


class ExportPart(models.Model):
    """A stretch of the document, compressed with zlib. Their ids give their order."""

    export = models.ForeignKey(Export, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Part of download {self.export_id}"
