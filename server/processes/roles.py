"""The programs that make up a running site."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings

from server.processes.supervisor import ONLY_WHEN_IDLE, Child

NAMES = ["web", "worker", "coach", "beat"]
# Each imports from the working folder first, where a stray `config` or `games` would shadow ours.
_PACKAGES = Path(__file__).resolve().parents[2]
_CELERY = "celery --quiet --app config.celery"
_WORKER = f"{_CELERY} worker --pool solo --without-mingle --without-gossip --without-heartbeat"


def children(host: str, port: int) -> list[Child]:
    cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
    return [
        *(_child("web", f"server.web {host} {port}", cores=own) for own in share_out(cores, settings.WEB_PROCESSES)),
        _child("worker", f"{_WORKER} --queues default", niceness=5),
        *([_child("worker", f"{_WORKER} --queues mail", niceness=5)] if settings.SENDS_MAIL else []),
        _child("coach", f"{_WORKER} --queues coach", niceness=ONLY_WHEN_IDLE),
        _child("beat", f"{_CELERY} beat", niceness=5),
    ]


def share_out(cores: list[int], processes: int) -> list[list[int]]:
    """The cores of each web process. If there are more processes than cores, each may use any core.

    Left to itself, Linux often queues several processes' threads on one core while another has time to spare.
    """
    return [cores[first::processes] if len(cores) >= processes else cores for first in range(processes)]


def _child(name: str, command: str, niceness: int = 0, cores: Sequence[int] = ()) -> Child:
    return Child(name, [sys.executable, "-m", *command.split()], _PACKAGES, niceness, cores)
