"""Deleting what is kept only for a time. `now` is the trusted time, so that a wrong clock deletes nothing."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction

from accounts.models import Mail, Player
from background import batched_work
from coach.models import StudiedPosition
from hosting import reporting
from profiles import deleting

_BATCH = 500
_POSITIONS_KEPT = timedelta(days=30)
logger = logging.getLogger(__name__)


def delete_old(now: datetime) -> batched_work.Steps:
    Session.objects.filter(expire_date__lt=now).delete()
    reporting.forget_old(now)
    # Mail goes by the system's clock: it is kept for a day, and can be asked for again.
    Mail.objects.expired().delete()
    yield from _delete_old_positions(now)
    yield from _delete_idle_guests(now)


def _delete_old_positions(now: datetime) -> batched_work.Steps:
    old = StudiedPosition.objects.filter(queued_at__lt=now - _POSITIONS_KEPT)
    while codes := list(old.values_list("pk", flat=True)[:_BATCH]):
        old.filter(pk__in=codes).delete()
        yield


def _delete_idle_guests(now: datetime) -> batched_work.Steps:
    # `last_played_at` trails play by up to a day.
    cutoff = now - timedelta(seconds=settings.SESSION_COOKIE_AGE, days=1)
    idle = Player.objects.filter(user=None, last_played_at__lt=cutoff).values_list("pk", flat=True)
    while ids := list(idle[:_BATCH]):
        for player_id in ids:
            with transaction.atomic():
                if idle.filter(pk=player_id).select_for_update():
                    deleting.delete(player_id)
            yield
        logger.info("Pruned %d idle guests", len(ids))
