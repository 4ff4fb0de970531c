"""Holding a score off the boards, and staff's decision on it."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from hosting.models import Check
from rankings import reading, standings, tree
from rankings.models import Entry
from rankings.periods import keys_for

NEAR_TOP = reading.PAGE_SIZE


def _boards_of(entry: Entry) -> list[str]:
    return keys_for(entry.mode, entry.puzzle, entry.played_at)


def is_near_top(entry: Entry) -> bool:
    """By its score, not its row: a player's second best takes the place of a best that is held."""
    return min(tree.ranks([(key, entry.score) for key in _boards_of(entry)]).values()) <= NEAR_TOP


def newly_near_top(held: Entry) -> QuerySet[Check]:
    """The checks that spared the coach, of rows that have moved up now that this score is off their boards."""
    tops = [row.entry_id for key in _boards_of(held) for row in reading.page(key, 1).rows]
    return Check.objects.filter(entry__in=tops, asked_coach=False, finding="", queued_at=None)


@transaction.atomic
def conclude(check: Check, **found: Any) -> bool:
    """Store what a check found, unless it was made or deleted meanwhile. True if that holds the score."""
    player = Player.objects.select_for_update(no_key=True).filter(pk=check.entry.player_id).first()
    stored = Check.objects.pending().filter(pk=check.pk).update(queued_at=None, **found)
    if not (player and stored and found["finding"]):
        return False
    _change(player, check, held=True)
    return True


@transaction.atomic
def decide(check: Check, release: bool) -> bool:
    """Release a held score, or hide it. False if it is no longer held."""
    player = Player.objects.lock(check.entry.player_id)
    if not Check.objects.held().filter(pk=check.pk).exists():
        return False
    if release:
        Check.objects.filter(pk=check.pk).update(released_at=timezone.now())
    _change(player, check, held=False, hidden=not release)
    return True


def _change(player: Player, check: Check, **fields: bool) -> None:
    Entry.objects.filter(pk=check.pk).update(**fields)
    standings.sync(player)
