"""Twenty minutes of 300 players: nothing may keep growing. SOAK_MINUTES and SOAK_PLAYERS change the size."""

import os
import time
from contextlib import suppress

import pytest
import redis

from tests.benchmarks.loads import running_site
from tests.benchmarks.practised_players import Regular
from tests.processes.crowd import Crowd
from tests.processes.sites import SET_UPS

MINUTES = int(os.environ.get("SOAK_MINUTES", 20))
PLAYERS = int(os.environ.get("SOAK_PLAYERS", 300))
SAMPLE_SECONDS = 10
# What a reading may gain from the third quarter to the last.
SLACK = {"MB": 2, "kB": 100, "messages": 50}


def kilobytes(folder):
    total = 0
    for path in folder.rglob("*.*"):
        with suppress(FileNotFoundError):
            total += path.stat().st_size
    return total / 1000


def readings(site, processes):
    found = {(name, "MB"): process.memory_info().rss / 1e6 for name, process in processes.items()}
    if not site.redis:
        messages = sum(1 for _ in (site.data / "queue").glob("*/*"))
        return found | {("queue", "messages"): messages, ("cache", "kB"): kilobytes(site.data / "cache")}
    with redis.from_url(site.redis.url) as client:
        messages = client.llen("default") + client.llen("coach")
        return found | {("queue", "messages"): messages, ("Redis", "MB"): client.info()["used_memory"] / 1e6}


@pytest.mark.parametrize("set_up", SET_UPS)
def test_memory_queue_and_cache_are_flat_over_the_second_half(set_up):
    with running_site(set_up) as site:
        crowd, samples = Crowd(site, PLAYERS, kind=Regular), []
        processes = {"serve": site.process, **site.roles()}
        processes |= {f"web {number}": process for number, process in enumerate(site.web_processes(), 1)}
        del processes["web"]
        with crowd.playing():
            for _ in range(MINUTES * 60 // SAMPLE_SECONDS):
                time.sleep(SAMPLE_SECONDS)
                crowd.raise_failures()
                samples.append(readings(site, processes))
        unchecked = site.value("SELECT count(queued_at) FROM hosting_check")
    print(
        f"  {sum(crowd.all('batches')):,} moves in {len(crowd.all('games')):,} runs, {len(crowd.all('errors'))} errors"
    )
    print(f"  {unchecked} fair-play checks were still waiting in the database. The peak of each quarter:")
    quarter, grown = len(samples) // 4, []
    for name, unit in samples[0]:
        peaks = [max(sample[name, unit] for sample in samples[n * quarter : (n + 1) * quarter]) for n in range(4)]
        print(f"  {name}: {', '.join(f'{peak:.1f}' for peak in peaks)} {unit}")
        grown += [name] * (peaks[3] - peaks[2] > SLACK[unit])
    assert (grown, crowd.all("errors")) == ([], [])
