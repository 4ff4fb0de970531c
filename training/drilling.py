"""Which drills a player has today, and what an answer does to one."""

from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from accounts.models import Player
from games.reviews import Fault, starter_drills
from training.models import Drill, key_of

A_DAY = 10


@cache
def _starters() -> dict[str, Fault]:
    return {key_of(fault): fault for fault in starter_drills()}


def today_of(player: Player) -> date:
    return timezone.localdate(timezone=player.zone)


def find(player: Player, key: str) -> Drill | None:
    """The player's drill, or an unsaved starter."""
    if drill := Drill.objects.of(player).filter(key=key).first():
        return drill
    return Drill(key=key, fault=_starters()[key]) if key in _starters() else None


@transaction.atomic
def answer(player_id: int, key: str, solved: bool) -> None:
    """Only the first answer to a due drill counts, so trying again, or from another tab, changes nothing."""
    player = Player.objects.lock(player_id)
    drill, today = find(player, key), today_of(player)
    if drill and drill.is_due(today):
        drill.player = player
        drill.schedule(solved, today)
        drill.save()


@dataclass
class Day:
    """It reads at most a day's worth of rows, however many drills the player has."""

    player: Player

    def __post_init__(self) -> None:
        self.today = today_of(self.player)
        self.drills = Drill.objects.of(self.player)

    @cached_property
    def has_own(self) -> bool:
        return self.drills.own().exists()

    @cached_property
    def waiting(self) -> list[str]:
        """The keys of the next drills: those that have come back, then new ones."""
        keys = list(self.drills.back_by(self.today).values_list("key", flat=True)[:A_DAY])
        return [*keys, *self._new()][:A_DAY]

    @cached_property
    def done(self) -> int:
        return self.drills.filter(answered_on=self.today).count()

    @property
    def left(self) -> int:
        """The day's count."""
        return max(min(len(self.waiting), A_DAY - self.done), 0)

    @property
    def total(self) -> int:
        return self.done + self.left

    @property
    def goes_on(self) -> bool:
        """Whether the next drill follows at once. There is one pause, when the day's count is reached."""
        return bool(self.waiting) and self.done != A_DAY

    @cached_property
    def days_to_next(self) -> int | None:
        due_on = self.drills.filter(due_on__gt=self.today).aggregate(first=Min("due_on"))["first"]
        return (due_on - self.today).days if due_on else None

    def _new(self) -> list[str]:
        if self.has_own:
            return list(self.drills.new().values_list("key", flat=True)[:A_DAY])
        answered = set(self.drills.values_list("key", flat=True))
        return [key for key in _starters() if key not in answered]
