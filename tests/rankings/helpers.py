"""Putting chosen scores on the boards."""

from django.utils import timezone

from games.models import Run
from rankings import board_reads, standings
from rankings.models import Entry


def list_score(player, score, played_at=None, mode="classic"):
    played_at = played_at or timezone.now()
    ending = {"score": score, "status": "finished", "ended_at": played_at}
    run = Run.objects.create(player=player, mode=mode, seed=1, cells=[2] * 16, **ending)
    entry = Entry.objects.create(run=run, player=player, mode=mode, score=score, played_at=played_at, status="verified")
    standings.sync(player)
    return entry


def listed(key="classic:all", page=1):
    return [(row.rank, row.username, row.score) for row in board_reads.page(key, page).rows]
