"""Process a player's large history in short transactions, so that other players' moves are not blocked."""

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
    """Run steps for up to TURN_SECONDS, and return whether all are done.

    It sleeps between steps, because a write outside a transaction polls for SQLite's lock and needs the gaps.
    """
    began = time.monotonic()
    until = began + TURN_SECONDS
    for _ in steps:
        if (now := time.monotonic()) >= until:
            return False
        time.sleep(min(now - began, 0.05))
        began = time.monotonic()
    return True
