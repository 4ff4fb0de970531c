"""Joining and leaving the rankings."""

from django.db import transaction

from accounts.models import Player
from background.queueing import enqueue
from games.models import Run
from play import tasks
from rankings import entries


@transaction.atomic
def set_opt_in(player_id: int, opt_in: bool) -> None:
    if opt_in:
        join_rankings(player_id)
    else:
        entries.set_opt_in(Player.objects.lock(player_id), False)


@transaction.atomic
def join_rankings(player_id: int) -> list[Run]:
    """Opt in, and return the Dailies begun as a guest that this enters."""
    player = Player.objects.lock(player_id)
    entries.set_opt_in(player, True)
    admitted = entries.admit_guest_dailies(player)
    for run in admitted:
        if not run.is_open:
            enqueue(tasks.verify, entries.enter(run).pk, player=run.player_id)
    return admitted
