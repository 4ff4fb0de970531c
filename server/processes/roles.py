"""The programs that make up a running site."""

import sys
from pathlib import Path

from django.conf import settings

from server.processes.supervisor import ONLY_WHEN_IDLE, Child

NAMES = ["web", "worker", "coach", "beat"]
# Each imports from the working folder first, where a stray `config` or `games` would shadow ours.
_PACKAGES = Path(__file__).resolve().parents[2]
_CELERY = "celery --quiet --app config.celery"
_WORKER = f"{_CELERY} worker --pool solo --without-mingle --without-gossip --without-heartbeat"


def children(host: str, port: int) -> list[Child]:
    return [
        *(_child("web", f"server.web {host} {port}") for _ in range(settings.WEB_PROCESSES)),
        _child("worker", f"{_WORKER} --queues default", niceness=5),
        *([_child("worker", f"{_WORKER} --queues mail", niceness=5)] if settings.SENDS_MAIL else []),
        _child("coach", f"{_WORKER} --queues coach", niceness=ONLY_WHEN_IDLE),
        _child("beat", f"{_CELERY} beat", niceness=5),
    ]


def _child(name: str, command: str, niceness: int = 0) -> Child:
    return Child(name, [sys.executable, "-m", *command.split()], _PACKAGES, niceness)
