from celery import shared_task

from background.queueing import enqueue
from games import player_backfill
from games.models import TaskRetry
from trophies import awarding
from trophies.models import Trophy


def ask_for_backfill(trophy: Trophy) -> None:
    Trophy.objects.filter(pk=trophy.pk).request_backfill()
    TaskRetry.objects.forget(backfill, trophy.pk)
    enqueue(backfill, trophy.pk)


@shared_task(name="trophies.tasks.backfill")
def backfill(trophy_id: int) -> None:
    """Award a new or changed trophy, and any that it completes, to those who already qualify."""
    row = Trophy.objects.filter(pk=trophy_id)
    player_backfill.advance(row, backfill, lambda players: awarding.settle([player.pk for player in players]))
