from celery import shared_task

from games.background import player_backfill
from games.background.queueing import enqueue
from games.models import Setback
from trophies import awarding
from trophies.models import Trophy


def ask_for_backfill(trophy: Trophy) -> None:
    Trophy.objects.filter(pk=trophy.pk).ask_for_pass()
    Setback.objects.forget(backfill, trophy.pk)
    enqueue(backfill, trophy.pk)


@shared_task(name="trophies.tasks.backfill")
def backfill(trophy_id: int) -> None:
    """Award a new or changed trophy, and any that it completes, to those who already qualify."""
    row = Trophy.objects.filter(pk=trophy_id)
    player_backfill.advance(row, backfill, lambda players: awarding.settle([player.pk for player in players]))
