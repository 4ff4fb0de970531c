"""A player's trophies, as pages and the API show them."""

from datetime import datetime
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count

from accounts.models import Player
from rankings.models import Totals
from trophies import measures
from trophies.models import Award, Measure, Trophy

_CROWD = 1000


class Shelf(NamedTuple):
    trophy: Trophy
    earned_at: datetime | None
    revoked: bool
    value: int
    target: int

    @property
    def earned(self) -> bool:
        return self.earned_at is not None

    @property
    def progress(self) -> float:
        return 1.0 if self.earned_at else min(self.value / self.target, 1.0)


class Cabinet:
    def __init__(self, player: Player) -> None:
        catalogue = list(Trophy.objects.all())
        awards = {award.trophy_id: award for award in Award.objects.of(player)}
        earned = {pk: award.earned_at for pk, award in awards.items() if not award.revoked}
        values = measures.of_players([player.pk] if player.pk else [])[player.pk]
        regular = {trophy.pk for trophy in catalogue if trophy.active and trophy.regular}
        values[Measure.COLLECTION] = len(regular & earned.keys())

        def shelf(trophy: Trophy) -> Shelf:
            target = max(len(regular), 1) if trophy.measure == Measure.COLLECTION else trophy.threshold
            revoked = trophy.pk in awards and trophy.pk not in earned
            return Shelf(trophy, earned.get(trophy.pk), revoked, min(values[trophy.measure], target), target)

        self.shelves = [shelf(trophy) for trophy in catalogue if trophy.active]
        self.retired = [shelf(trophy) for trophy in catalogue if not trophy.active and trophy.pk in earned]

    @property
    def earned(self) -> int:
        return sum(shelf.earned for shelf in self.shelves)

    @property
    def nearest(self) -> Shelf | None:
        """The unearned trophy with most progress. Before any play, the first tile is the natural start."""
        ahead = [shelf for shelf in self.shelves if not (shelf.earned_at or shelf.revoked)]
        ahead = [shelf for shelf in ahead if shelf.trophy.measure != Measure.COLLECTION]  # It is never the next.
        return max(ahead, key=lambda shelf: (shelf.progress, shelf.trophy.measure == Measure.TILE), default=None)


def rarity() -> dict[int, float]:
    """For each trophy, its holders as a percentage of all who have played. A crowd's figures are cached."""
    shares: dict[int, float] | None = cache.get("rarity")
    if shares is None:
        players = Totals.objects.values("player").distinct().count()
        holders = Award.objects.held().values_list("trophy").annotate(Count("pk"))
        shares = {trophy: 100 * count / max(players, count) for trophy, count in holders}
        if players >= _CROWD:
            cache.set("rarity", shares, 3600)
    return shares
