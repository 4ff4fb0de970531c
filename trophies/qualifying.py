"""Who currently meets a trophy's condition, for staff who are about to change or withdraw it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count

from accounts.models import Player
from background.batched_work import batches
from games import player_backfill
from trophies import measures
from trophies.models import Award, Measure, Trophy

MOST_COUNTED = 5000  # Staff wait for the count, so a larger site's is estimated from a sample of this size.


class Headcount(NamedTuple):
    players: int
    exact: bool = True

    def __str__(self) -> str:
        return f"{'' if self.exact else 'about '}{self.players:,} player{'' if self.players == 1 else 's'}"


def newcomers(trophy: Trophy) -> Headcount:
    """How many who lack the trophy would be given it. It need not have been saved."""
    awarded = Award.objects.filter(trophy=trophy.pk).values("player")
    candidates = Player.objects.exclude(pk__in=awarded).values_list("pk", flat=True)
    total = candidates.count()
    sample = list(candidates.order_by("?")[:MOST_COUNTED])
    found = sum(len(_qualified(trophy, batch)) for batch in batches(sample, player_backfill.BATCH))
    return Headcount(round(found * total / max(len(sample), 1)), exact=total <= MOST_COUNTED)


def collections_completed_without(trophies: Sequence[Trophy]) -> list[tuple[Trophy, Headcount]]:
    """Each collection that players would be given if it no longer needed these trophies, and how many they are."""
    regular = Trophy.objects.active().filter(regular=True)
    leaving = [trophy.pk for trophy in trophies]
    if not regular.filter(pk__in=leaving).exists():
        return []
    needed = regular.exclude(pk__in=leaving)
    held = Award.objects.held().filter(trophy__in=needed).values("player").annotate(count=Count("pk"))
    collectors = held.filter(count=needed.count())
    counts = [
        (collection, collectors.exclude(player__in=collection.awards.values("player")).count())
        for collection in Trophy.objects.active().filter(measure=Measure.COLLECTION).exclude(pk__in=leaving)
    ]
    return [(collection, Headcount(players)) for collection, players in counts if players]


def unqualified_holders(trophy: Trophy) -> list[int]:
    holders = list(Award.objects.held().filter(trophy=trophy).order_by("player").values_list("player", flat=True))
    return [
        player
        for batch in batches(holders, player_backfill.BATCH)
        for player in sorted(set(batch) - _qualified(trophy, batch))
    ]


def withdraw(trophy: Trophy) -> int:
    """Delete the awards of holders who don't qualify, which leaves them free to earn it. Return how many."""
    withdrawn = 0
    for batch in batches(unqualified_holders(trophy), player_backfill.BATCH):
        with transaction.atomic():
            locked = Player.objects.filter(pk__in=batch).order_by("pk").select_for_update(no_key=True)
            players = list(locked.values_list("pk", flat=True))
            unqualified = set(players) - _qualified(trophy, players)  # One may have earned it meanwhile.
            withdrawn += Award.objects.held().filter(trophy=trophy, player__in=unqualified).delete()[0]
    return withdrawn


def _qualified(trophy: Trophy, players: Sequence[int]) -> set[int]:
    if trophy.measure == Measure.COLLECTION:
        return _collectors(trophy, players)
    values = measures.of_players(players)
    return {player for player in players if values[player][trophy.measure] >= trophy.threshold}


def _collectors(trophy: Trophy, players: Sequence[int]) -> set[int]:
    regular = Trophy.objects.active().filter(regular=True).exclude(pk=trophy.pk)
    counts = Award.objects.held().filter(player__in=players, trophy__in=regular).values_list("player")
    needed = regular.count()
    return {player for player, held in counts.annotate(Count("pk")) if held == needed}
