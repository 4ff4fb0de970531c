"""A player's trophies, as pages and the API show them."""

from datetime import datetime
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count
from django.utils.translation import gettext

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
    new: bool = False

    @property
    def earned(self) -> bool:
        return self.earned_at is not None

    @property
    def ahead(self) -> bool:
        return not (self.earned or self.revoked)

    @property
    def extra(self) -> bool:
        return not self.trophy.regular and self.trophy.measure != Measure.COLLECTION

    @property
    def progress(self) -> float:
        return 1.0 if self.earned_at else min(self.value / self.target, 1.0)


class Group(NamedTuple):
    title: str
    shelves: list[Shelf]

    @property
    def earned(self) -> int:
        return sum(shelf.earned for shelf in self.shelves)


def _kind(measure: str) -> str:
    match measure:
        case Measure.TILE:
            return gettext("Tiles made")
        case Measure.SCORE:
            return gettext("Points in one game")
        case Measure.MERGES:
            return gettext("Merges in all")
        case Measure.PAIRS | Measure.MOVE:
            return gettext("In one move")
        case Measure.STARTED_4 | Measure.STARTED_5:
            return gettext("Games started")
        case _:
            return gettext("Milestones")


class Cabinet:
    def __init__(self, player: Player) -> None:
        catalogue = list(Trophy.objects.all())
        awards = {award.trophy_id: award for award in Award.objects.of(player)}
        earned = {pk: award.earned_at for pk, award in awards.items() if not award.revoked}
        values = measures.of_players([player.pk] if player.pk else [], catalogue)[player.pk]
        regular = {trophy.pk for trophy in catalogue if trophy.active and trophy.regular}
        values[Measure.COLLECTION] = len(regular & earned.keys())

        def shelf(trophy: Trophy) -> Shelf:
            target = max(len(regular), 1) if trophy.measure == Measure.COLLECTION else trophy.threshold
            revoked = trophy.pk in awards and trophy.pk not in earned
            new = trophy.pk in earned and not awards[trophy.pk].seen
            return Shelf(trophy, earned.get(trophy.pk), revoked, min(values[trophy.measure], target), target, new)

        self.shelves = [shelf(trophy) for trophy in catalogue if trophy.active]
        self.retired = [shelf(trophy) for trophy in catalogue if not trophy.active and trophy.pk in earned]

    @property
    def earned(self) -> int:
        return sum(shelf.earned for shelf in self.shelves)

    @property
    def groups(self) -> list[Group]:
        """By kind, each where staff's order puts its first trophy."""
        kinds: dict[str, list[Shelf]] = {}
        for shelf in self.shelves:
            kinds.setdefault(_kind(shelf.trophy.measure), []).append(shelf)
        kinds[gettext("Retired, and yours to keep")] = self.retired
        return [Group(title, shelves) for title, shelves in kinds.items() if shelves]

    @property
    def nearest(self) -> Shelf | None:
        """The unearned trophy with most progress. Before any play, the first tile is the natural start."""
        ahead = [shelf for shelf in self.shelves if shelf.ahead]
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
