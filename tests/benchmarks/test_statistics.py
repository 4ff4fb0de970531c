"""The title and statistics pages for a player with 20,000 runs, against one with 20."""

from datetime import timedelta
from functools import partial

from django.utils import timezone

from games.models import Run
from rankings import records
from tests.benchmarks.timing import Browser, medians
from tests.helpers import make_member, start

PATHS = ["/", "/stats/", "/stats/?mode=sprint", "/stats/?kind=practice", "/stats/?page=2&before={}"]


def veteran(name, count):
    """A browser, and a run near the start of the player's history."""
    player, now = make_member(name), timezone.now()
    runs = Run.objects.bulk_create(
        Run(
            player=player,
            mode=("classic", "sprint")[n % 2],
            seed=n,
            cells=[2] * 16,
            score=n,
            top_tile=64 << n % 6,
            revision=1,
            status="finished",
            created_at=now - timedelta(hours=n + 1),
            ended_at=now - timedelta(hours=n),
        )
        for n in range(count)
    )
    records.rebuild(player)
    start(player)
    return Browser(player), runs[-17].pk


def test_a_large_history_at_most_doubles_the_cost(as_deployed):
    players = {"20": veteran("new", 20), "20,000": veteran("old", 20_000)}
    ratios = {}
    for path in PATHS:
        jobs = {name: partial(browser.request, path.format(run)) for name, (browser, run) in players.items()}
        taken = medians({name: lambda job=job: job for name, job in jobs.items()}, 30)
        ratios[path] = taken["20,000"] / taken["20"]
        print(f"{path}: {taken['20']:.1f} ms, then {taken['20,000']:.1f} ms")
    assert max(ratios.values()) <= 2, ratios
