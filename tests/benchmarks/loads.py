"""A site under a crowd, and what its players and a reader of the rankings meet."""

import os
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from statistics import mean, median
from typing import NamedTuple

import psutil

from tests.processes.audit import audit
from tests.processes.sites import ROOT, Site
from tests.processes.visitor import Visitor
from tests.services import wait_until

TUNING = {name: os.environ.get(f"LOAD_{name}", "") for name in ("WEB_PROCESSES", "WEB_THREADS")}
READS_A_SECOND = 4
CONFIRM_SECONDS, PAGE_SECONDS = 6, 0.5  # The targets for a move's p99 and a page's p95.


class Figures(NamedTuple):
    p50: float
    p99: float
    page_p95: float
    mean_batch: float
    longest_pace: float
    errors: list
    memory: list

    @property
    def meets_targets(self):
        return not self.errors and self.p99 <= CONFIRM_SECONDS and self.page_p95 <= PAGE_SECONDS


@contextmanager
def running_site(set_up, root=ROOT):
    """`serve` with its default settings and durable commits."""
    with Site(set_up, clock=None, durable=True, quiet=True, root=root, **TUNING) as site:
        site.start()
        # The coach's first start compiles its search, which a running site has behind it.
        wait_until(lambda: site.value("SELECT count(lines) FROM games_yardstick"), 300, "the coach")
        print(f"\n{root}, {set_up}, {len(site.web_processes())} web processes on {os.cpu_count()} cores")
        yield site
        assert "Traceback" not in site.log


def percentile(values, percent):
    return sorted(values)[len(values) * percent // 100]


def _read_rankings(site, due):
    """On a new connection, which may reach any process, and timed from when it was due."""
    reader = Visitor(site)
    assert reader.get("/rankings/").status == 200
    reader.connection.close()
    return time.monotonic() - due


def _cpu_seconds(site):
    """So far, for each part of the set-up."""
    parts = {"web": site.web_processes(), "worker": [site.role("worker")], "coach": [site.role("coach")]}
    if site.postgres:
        head = psutil.Process(int((site.postgres.folder / "data/postmaster.pid").read_text().split()[0]))
        parts["PostgreSQL"] = [head, *head.children()]
    used = Counter(players=time.process_time())
    for name, processes in parts.items():
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                used[name] += sum(process.cpu_times()[:4])  # With the children that have ended.
    return used


def measure(site, crowd, seconds):
    """Let the crowd play, noting the largest web process's megabytes each second."""
    processes, memory, reads, cpu_before = site.web_processes(), [], [], _cpu_seconds(site)
    with crowd.playing(), ThreadPoolExecutor(32) as readers:
        began = time.monotonic()
        for tick in range(1, seconds * READS_A_SECOND + 1):
            time.sleep(max((due := began + tick / READS_A_SECOND) - time.monotonic(), 0))
            reads.append(readers.submit(_read_rankings, site, due))
            if tick % READS_A_SECOND == 0:
                memory.append(max(process.memory_info().rss for process in processes) / 1e6)
    cores = {name: used / (time.monotonic() - began) for name, used in (_cpu_seconds(site) - cpu_before).items()}
    waits, batches, pauses = crowd.all("waits"), crowd.all("batches"), crowd.all("pauses")
    page_p95, longest_pace = percentile([read.result() for read in reads], 95), max(pause for _, pause in pauses)
    figures = Figures(
        median(waits), percentile(waits, 99), page_p95, mean(batches), longest_pace, crowd.all("errors"), memory
    )
    print(
        f"  {len(crowd.gamers)} players, {seconds} s: "
        f"p50 {figures.p50 * 1000:.0f} ms, p99 {figures.p99 * 1000:.0f} ms, rankings p95 {page_p95 * 1000:.0f} ms, "
        f"mean batch {mean(batches):.2f}, {len(waits) / seconds:.0f} moves/s, {len(batches) / seconds:.0f} batches/s, "
        f"{sum(not game.open for game in crowd.all('games'))} games finished, {len(figures.errors)} errors, "
        f"web process {max(memory):.0f} MB\n"
        f"  cores in use: {', '.join(f'{name} {share:.2f}' for name, share in cores.items())}\n"
        f"  mean pace, every 5 s: {_paces(pauses, began, seconds)} s"
    )
    return figures


def _paces(pauses, began, seconds):
    spans = ([pause for at, pause in pauses if 0 <= at - began - start < 5] for start in range(0, seconds, 5))
    return ", ".join(f"{mean(span):.2f}" for span in spans if span)


def audit_all(site, gamers):
    site.role("coach").suspend()  # Its backlog would only slow the audit.
    audit(site, gamers)
    print(f"  all {sum(len(gamer.games) for gamer in gamers)} runs equal their replays and what players were told")
