"""How a finished attempt's score grew, move by move."""

from django.utils import timezone

from background.queueing import enqueue
from clubs import tasks
from clubs.models import Attempt
from games import log
from games.engine import RecordError


def gains_of(attempt: Attempt) -> list[int] | None:
    """The points of each move; None while a worker replays a long run, or if the attempt has just been deleted."""
    try:
        return _gains_of(attempt)
    except (Attempt.DoesNotExist, RecordError):
        if Attempt.objects.filter(pk=attempt.pk).exists():
            raise
        return None


def _gains_of(attempt: Attempt) -> list[int] | None:
    if attempt.gains is None and attempt.run.move_count <= log.QUICK_REPLAY:
        attempt.gains = tasks.store_gains(attempt)
    elif attempt.gains is None:
        unasked = Attempt.objects.filter(pk=attempt.pk, gains__isnull=True, queued_at=None)
        if unasked.update(queued_at=timezone.now()):
            enqueue(tasks.work_out_gains, attempt.pk, player=attempt.run.player_id)
    gains: list[int] | None = attempt.gains
    return gains
