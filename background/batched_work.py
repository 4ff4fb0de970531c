"""Work on a long past, which a task does in short transactions while everyone plays on."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet

T = TypeVar("T")
# Each step is one transaction, after which the generator yields.
Steps = Iterator[None]
TURN_SECONDS = 0.4


def has_more_than(most: int, rows: QuerySet[Any]) -> bool:
    """Whether there are more rows than this, without counting the rest."""
    return rows.order_by()[most:].exists()


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[first : first + size] for first in range(0, len(items), size))


def run_for_a_while(steps: Steps) -> bool:
    """Take steps until other tasks are due a turn, and say whether that was all of them.

    It rests as long as each step took. A write outside a transaction only polls for SQLite's lock, and needs the gaps.
    """
    began = time.monotonic()
    until = began + TURN_SECONDS
    for _ in steps:
        if (now := time.monotonic()) >= until:
            return False
        time.sleep(min(now - began, 0.05))
        began = time.monotonic()
    return True
