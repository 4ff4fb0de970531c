"""The rollover with 10,000 players and with 100,000. Every streak lapses, and one player in ten has a stale run."""

import time
import tracemalloc
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from accounts.models import Player
from dailies.models import Streak
from dailies.tasks import rollover
from games.models import Run


def add_players(count):
    long_ago = timezone.now() - timedelta(days=9)
    players = Player.objects.bulk_create((Player() for _ in range(count)), batch_size=5000)
    Streak.objects.bulk_create((Streak(player=p, longest=3, lapses_at=long_ago) for p in players), batch_size=5000)
    stale = (Run(player=p, mode="daily", puzzle=1, seed=1, cells=[2] * 16, deadline=long_ago) for p in players[::10])
    Run.objects.bulk_create(stale, batch_size=1000)


def measure():
    """The least seconds of five rollovers, and the most kilobytes that Python held during one."""
    seconds, peaks = [], []
    for _ in range(5):
        Streak.objects.update(current=3)
        Run.objects.update(status="playing", ended_at=None)
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "ANALYZE")
        tracemalloc.start()
        began = time.perf_counter()
        rollover()
        seconds.append(time.perf_counter() - began)
        peaks.append(tracemalloc.get_traced_memory()[1] / 1024)
        tracemalloc.stop()
        assert not Streak.objects.filter(current__gt=0).exists()
        assert not Run.objects.open().exists()
    return min(seconds), max(peaks)


def test_ten_times_the_players_cost_at_most_twelve_times_as_much_in_flat_memory(as_deployed):
    rollover()
    add_players(10_000)
    small = measure()
    add_players(90_000)
    large = measure()
    print(f"\n{connection.vendor}: 10,000 in {small[0]:.3f} s, {small[1]:.0f} KB", end="; ")
    print(f"100,000 in {large[0]:.3f} s, {large[1]:.0f} KB; ratio {large[0] / small[0]:.1f}")
    assert large[0] <= 12 * small[0]
    assert large[1] <= 1.5 * small[1]
