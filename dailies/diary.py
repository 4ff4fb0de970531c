"""Where a player stands with the Daily at one moment."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from dailies import clock, streaks
from dailies.models import Grace, Puzzle
from games.engine import puzzle_date
from games.kinds import Kind
from games.models import Run, Status
from games.models.runs import LATE_ALLOWANCE


class Attempt(NamedTuple):
    """As much of a Daily run as the diary needs."""

    puzzle: int
    id: UUID
    practice: bool
    status: str
    score: int
    deadline: datetime


class Chance(NamedTuple):
    """An earlier puzzle that can still be recorded."""

    puzzle: int
    run_id: UUID | None
    until: datetime
    late: bool = False


@dataclass
class Diary:
    """Everything is worked out from the runs and the clock, so it is right whether or not the rollover has run."""

    player: Player

    def __post_init__(self) -> None:
        self.now = timezone.now()

    @cached_property
    def _attempts(self) -> list[Attempt]:
        runs = Run.objects.of(self.player).filter(puzzle__isnull=False)
        rows = runs.values_list("puzzle", "id", Q(kind=Kind.PRACTICE), "status", "score", "deadline")
        return [Attempt(*row) for row in rows]

    @cached_property
    def recorded(self) -> dict[int, Attempt]:
        return {attempt.puzzle: attempt for attempt in self._attempts if not attempt.practice}

    @cached_property
    def begun(self) -> set[int]:
        """The puzzles whose tiles the player has seen, practice included."""
        return {attempt.puzzle for attempt in self._attempts}

    @cached_property
    def finished(self) -> set[int]:
        return {number for number, attempt in self.recorded.items() if attempt.status == Status.FINISHED}

    @cached_property
    def excused(self) -> frozenset[int]:
        return Puzzle.objects.excused_numbers()

    @cached_property
    def today(self) -> int:
        """Today's puzzle. It never goes back behind one begun, nor onto one that was only practised."""
        floors = (number + (number not in self.recorded) for number in self.begun)
        return max([clock.puzzle_at(self.now, self.player.zone), *floors])

    @property
    def date(self) -> date:
        return puzzle_date(self.today)

    @property
    def todays(self) -> Attempt | None:
        return self.recorded.get(self.today)

    @property
    def seconds_to_next(self) -> int:
        return int((clock.opens_at(self.today + 1, self.player.zone) - self.now).total_seconds())

    @cached_property
    def chances(self) -> list[Chance]:
        graces = Grace.objects.of(self.player).filter(until__gt=self.now).values_list("puzzle", "until")
        found = [Chance(number, None, until) for number, until in graces if number not in self.begun]
        for attempt in self.recorded.values():
            if attempt.status == Status.PLAYING and self.now < (expiry := attempt.deadline + LATE_ALLOWANCE):
                late = attempt.deadline <= self.now
                found.append(Chance(attempt.puzzle, attempt.id, expiry if late else attempt.deadline, late))
        return sorted(chance for chance in found if chance.puzzle < self.today)

    def has_opened(self, number: int) -> bool:
        return 1 <= number <= self.today

    def can_record(self, number: int) -> bool:
        if number == self.today >= 1:
            return self.todays is None or self.todays.status == Status.PLAYING
        return any(chance.puzzle == number for chance in self.chances)

    def can_practise(self, number: int) -> bool:
        return self.has_opened(number) and not self.can_record(number)

    def can_watch(self, number: int) -> bool:
        """Whether other players' and the bots' moves would spoil nothing."""
        return number in self.finished or clock.closes_at(number) <= self.now

    @cached_property
    def streak(self) -> int:
        return streaks.current(self.finished, self.excused, self.today)

    @property
    def longest(self) -> int:
        return streaks.longest(self.finished, self.excused)

    @cached_property
    def at_stake(self) -> int:
        """The streak that recording the earlier chances would save; 0 if none hangs on them."""
        saved = streaks.current(self.finished, self.excused | {c.puzzle for c in self.chances}, self.today)
        return saved if saved > self.streak else 0
