"""Which drills a player has today, and what an answer does to one."""

from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Min
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.models import Player
from coach.drills.selection import starter_drills, turned_to
from coach.fairness import why_no_advice_on_import
from coach.models import Drill, key_of
from coach.reports.loading import load_fault
from coach.reports.records import Fault
from games.kinds import Kind
from games.models import Run

DRILLS_PER_DAY = 10


@cache
def _starters() -> dict[str, Fault]:
    return {key_of(fault): fault for fault in starter_drills()}


def today_of(player: Player) -> date:
    return timezone.localdate(timezone=player.zone)


def find(player: Player, key: str) -> Drill | None:
    """The player's drill, or an unsaved starter."""
    if drill := Drill.objects.of(player).select_related("run").filter(key=key).first():
        drill.fault = load_fault(drill.fault)
        return drill
    return Drill(key=key, fault=_starters()[key]) if key in _starters() else None


def fault_to_show(drill: Drill, corner: str) -> Fault:
    """A starter turns to suit the corner. A board from the player's own game stays as it was."""
    return turned_to(corner, drill.fault) if drill.move is None and drill.key in _starters() else drill.fault


@transaction.atomic
def answer(player_id: int, key: str, solved: bool) -> None:
    """Only the first answer to a due drill counts, so trying again, or from another tab, changes nothing."""
    player = Player.objects.lock(player_id)
    drill, today = find(player, key), today_of(player)
    if drill and drill.is_due(today):
        drill.player = player
        drill.schedule(solved, today)
        drill.save()


class _Row(NamedTuple):
    id: int
    key: str
    run: UUID | None
    run__kind: str | None
    move: int | None
    answered_on: date | None
    due_on: date | None


@dataclass
class DrillDay:
    """A player's drills for today. One query reads a day's worth of rows, however many drills there are."""

    player: Player
    without: tuple[UUID, ...] = ()  # Runs whose drills are left out of those to come.

    def __post_init__(self) -> None:
        self.today = today_of(self.player)

    @cached_property
    def _rows(self) -> list[_Row]:
        drills = Drill.objects.of(self.player)
        to_come = drills.exclude(run__in=self.without)
        parts = [
            to_come.back_by(self.today)[:DRILLS_PER_DAY],
            to_come.new()[:DRILLS_PER_DAY],
            drills.own()[:1],
            drills.filter(answered_on=self.today),
            drills.filter(key__in=list(_starters())),
        ]
        # SQLite takes no limit on a part of a union, but does on a subquery.
        first, *rest = (Drill.objects.filter(pk__in=part.values("pk")).values_list(*_Row._fields) for part in parts)
        return [_Row(*row) for row in first.union(*rest)] if self.player.pk else []

    @property
    def has_own(self) -> bool:
        return any(row.move for row in self._rows)

    @cached_property
    def _in_line(self) -> list[str]:
        """The keys of the next drills: those that have come back, then new ones."""
        rows = [row for row in self._rows if row.run not in self.without]
        back = sorted((row.due_on, row.id, row.key) for row in rows if row.due_on and row.due_on <= self.today)
        return [*(key for _, _, key in back), *self._new(rows)][:DRILLS_PER_DAY]

    @cached_property
    def held_imports(self) -> list[UUID]:
        """The imported games whose drills are in line, but cannot be opened until a run on their tiles has ended."""
        rows = [row for row in self._rows if row.key in self._in_line]
        imports = {row.run for row in rows if row.run and row.run__kind == Kind.IMPORTED}
        return [run.pk for run in Run.objects.filter(pk__in=imports) if why_no_advice_on_import(self.player, run)]

    @cached_property
    def waiting(self) -> list[str]:
        """The keys of the next drills that can be opened."""
        if self.held_imports:
            return DrillDay(self.player, (*self.without, *self.held_imports)).waiting
        return self._in_line

    @property
    def next_key(self) -> str:
        return next(iter(self.waiting), "")

    @property
    def done(self) -> int:
        return sum(row.answered_on == self.today for row in self._rows)

    @property
    def left(self) -> int:
        """How many of today's drills are still to be answered."""
        return max(min(len(self.waiting), DRILLS_PER_DAY - self.done), 0)

    @property
    def total(self) -> int:
        return self.done + self.left

    @property
    def goes_on(self) -> bool:
        """Whether the next drill follows at once. There is one pause, after the day's last drill."""
        return self.done != DRILLS_PER_DAY and bool(self.next_key)

    @cached_property
    def days_to_next(self) -> int | None:
        due_on = Drill.objects.of(self.player).filter(due_on__gt=self.today).aggregate(first=Min("due_on"))["first"]
        return (due_on - self.today).days if due_on else None

    def _new(self, rows: list[_Row]) -> list[str]:
        if self.has_own:
            return [row.key for row in sorted(rows, key=lambda row: -row.id) if row.answered_on is None]
        answered = {row.key for row in self._rows}
        return [key for key in _starters() if key not in answered]
