"""Giving a player years of play in a moment."""

from datetime import timedelta

from django.utils import timezone

from dailies import clock
from dailies.models import Puzzle
from games.models import LogChunk, Run
from profiles import players
from rankings.models import Entry


def give_past(player, runs, dailies):
    """A Daily on each of the last days, and Classic and Sprint spread among them. A member's are all verified."""
    now = timezone.now()
    today = clock.puzzle_at(now, player.zone)
    Puzzle.objects.bulk_create([Puzzle(number=n, seed=n) for n in range(1, today + 1)], ignore_conflicts=True)
    made = [_run(player, n, "daily", now - timedelta(days=n + 1), today - n - 1) for n in range(dailies)]
    gap = timedelta(days=dailies) / runs
    made += [_run(player, n, ("classic", "sprint")[n % 2], now - gap * (n + 1)) for n in range(runs - dailies)]
    Run.objects.bulk_create(made)
    LogChunk.objects.bulk_create(LogChunk(run=run, start=0, actions="LDRD" * 64) for run in made)
    if player.is_member:
        Entry.objects.bulk_create(_entry(run) for run in made)
    players.rebuild(player.pk)
    return player


def _run(player, n, mode, moment, puzzle=None):
    figures = {"score": n * 7919 % 5000 * 4, "top_tile": 64 << n % 6, "revision": 258, "move_count": 258}
    times = {"created_at": moment - timedelta(minutes=5), "last_move_at": moment, "ended_at": moment}
    state = {"cells": [2] * 16, "log_tail": "LD", "status": "finished", "unranked": "" if player.is_member else "guest"}
    return Run(player=player, mode=mode, seed=n, puzzle=puzzle, **figures, **times, **state)


def _entry(run):
    fields = {name: getattr(run, name) for name in ("player", "mode", "puzzle", "score")}
    return Entry(run=run, played_at=run.ended_at, status="verified", **fields)
