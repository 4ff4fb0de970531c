"""Having a worker write a long past's download ahead of time, a part at a time."""

import zlib
from collections.abc import Iterator

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import steps
from games.models import Export, ExportPart
from games.queueing import enqueue
from play import export

FEW_RUNS = 500
PART_CHARACTERS = 500_000


def is_worth_preparing(player: Player) -> bool:
    return steps.are_over(FEW_RUNS, player.runs.all())


@transaction.atomic
def request(player_id: int) -> None:
    """Begin a new one, unless one is being written."""
    exports = Export.objects.of(player := Player.objects.lock(player_id))
    if not exports.kept().pending().exists():
        exports.delete()
        enqueue(prepare, Export.objects.create(player=player).pk, player=player_id)


@shared_task(name="play.exporting.prepare")
def prepare(export_id: int) -> None:
    due = Export.objects.pending().select_related("player").filter(pk=export_id).first()
    if due and not steps.take_turn(_writing(due)):
        enqueue(prepare, export_id, player=due.player_id)


def _writing(due: Export) -> steps.Steps:
    text = ""
    for piece, bookmark in export.pieces(due.player, due.bookmark):
        text += piece
        if len(text) >= PART_CHARACTERS or bookmark == export.END:
            if not _store(due, zlib.compress(text.encode(), 1), bookmark):
                return
            text = ""
            yield


@transaction.atomic
def _store(due: Export, data: bytes, bookmark: export.Bookmark) -> bool:
    """Unless the download has gone, or another worker has taken it further."""
    stored = Export.objects.select_for_update().filter(pk=due.pk).first()
    if stored is None or stored.bookmark != due.bookmark:
        return False
    due.bookmark, due.queued_at = bookmark, None if bookmark == export.END else timezone.now()
    due.save(update_fields=["bookmark", "queued_at"])
    due.parts.create(data=data)
    return True


def read(prepared: Export) -> Iterator[bytes]:
    for key in list(prepared.parts.order_by("pk").values_list("pk", flat=True)):
        yield zlib.decompress(ExportPart.objects.get(pk=key).data)
