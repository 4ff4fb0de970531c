"""A player's trophies, as pages and the API show them."""

from datetime import datetime
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count
from django.utils.translation import gettext, gettext_noop

from accounts.models import Player
from rankings.models import Totals
from trophies import measures
from trophies.models import Award, Measure, Trophy

_CACHE_FROM_PLAYERS = 1000


class TrophyStatus(NamedTuple):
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
    statuses: list[TrophyStatus]

    @property
    def earned(self) -> int:
        return sum(status.earned for status in self.statuses)


# The heading that each measure's trophies are listed under. The rest are milestones.
_HEADINGS: dict[str, str] = {
    Measure.TILE: gettext_noop("Tiles made"),
    Measure.SCORE: gettext_noop("Points in one game"),
    Measure.MERGES: gettext_noop("Merges in all"),
    Measure.PAIRS: gettext_noop("In one move"),
    Measure.MOVE: gettext_noop("In one move"),
    Measure.STARTED_4: gettext_noop("Games started"),
    Measure.STARTED_5: gettext_noop("Games started"),
}


class Cabinet:
    def __init__(self, player: Player) -> None:
        catalogue = list(Trophy.objects.all())
        awards = {award.trophy_id: award for award in Award.objects.of(player)}
        earned = {pk: award.earned_at for pk, award in awards.items() if not award.revoked}
        values = measures.of_players([player.pk] if player.pk else [], catalogue)[player.pk]
        regular = {trophy.pk for trophy in catalogue if trophy.active and trophy.regular}
        values[Measure.COLLECTION] = len(regular & earned.keys())

        def status(trophy: Trophy) -> TrophyStatus:
            target = max(len(regular), 1) if trophy.measure == Measure.COLLECTION else trophy.threshold
            revoked = trophy.pk in awards and trophy.pk not in earned
            new = trophy.pk in earned and not awards[trophy.pk].seen
            value = min(values[trophy.measure], target)
            return TrophyStatus(trophy, earned.get(trophy.pk), revoked, value, target, new)

        self.statuses = [status(trophy) for trophy in catalogue if trophy.active]
        self.retired = [status(trophy) for trophy in catalogue if not trophy.active and trophy.pk in earned]

    @property
    def earned(self) -> int:
        return sum(status.earned for status in self.statuses)

    @property
    def groups(self) -> list[Group]:
        """By kind, each where staff's order puts its first trophy."""
        kinds: dict[str, list[TrophyStatus]] = {}
        for status in self.statuses:
            heading = _HEADINGS.get(status.trophy.measure, gettext_noop("Milestones"))
            kinds.setdefault(gettext(heading), []).append(status)
        kinds[gettext("Retired, and yours to keep")] = self.retired
        return [Group(title, statuses) for title, statuses in kinds.items() if statuses]

    @property
    def nearest(self) -> TrophyStatus | None:
        """The unearned trophy with most progress. Before any play, the first tile is the natural start."""
        ahead = [status for status in self.statuses if status.ahead]
        ahead = [status for status in ahead if status.trophy.measure != Measure.COLLECTION]  # It is never the next.
        return max(ahead, key=lambda status: (status.progress, status.trophy.measure == Measure.TILE), default=None)


def rarity() -> dict[int, float]:
    """For each trophy, its holders as a percentage of all who have played. Cached on large sites."""
    shares: dict[int, float] | None = cache.get("rarity")
    if shares is None:
        players = Totals.objects.values("player").distinct().count()
        holders = Award.objects.held().values_list("trophy").annotate(Count("pk"))
        shares = {trophy: 100 * count / max(players, count) for trophy, count in holders}
        if players >= _CACHE_FROM_PLAYERS:
            cache.set("rarity", shares, 3600)
    return shares
