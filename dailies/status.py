"""Where a player stands with the Daily at one moment."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone
from django.utils.functional import cached_property

from accounts.models import Player
from dailies import clock, streaks
from dailies.models import Grace, Puzzle, Streak
from games.engine import puzzle_date
from games.kinds import Kind
from games.models import Run, Status
from games.models.runs import LATE_ALLOWANCE, RunQuerySet


class DailyRun(NamedTuple):
    """The fields of a Daily run that DailyStatus needs."""

    puzzle: int
    id: UUID
    practice: bool
    status: str
    score: int
    deadline: datetime


class RecordablePuzzle(NamedTuple):
    """An earlier puzzle that can still be recorded."""

    puzzle: int
    run_id: UUID | None
    until: datetime
    late: bool = False


def _read(runs: RunQuerySet) -> list[DailyRun]:
    rows: Iterable[Any] = runs.values_list("puzzle", "id", "kind", "status", "score", "deadline")
    return [DailyRun(puzzle, key, kind == Kind.PRACTICE, *rest) for puzzle, key, kind, *rest in rows]


@dataclass
class DailyStatus:
    """It is right whether or not the rollover has run, and costs the same however large the player's history is."""

    player: Player

    def __post_init__(self) -> None:
        self.now = timezone.now()
        self._since, _ = clock.recent_puzzles(self.now)
        self._runs = Run.objects.of(self.player).filter(puzzle__isnull=False)

    @cached_property
    def _recent(self) -> list[DailyRun]:
        return _read(self._runs.filter(puzzle__gte=self._since))

    @cached_property
    def _recently_recorded(self) -> dict[int, DailyRun]:
        return {run.puzzle: run for run in self._recent if not run.practice}

    def recorded_between(self, first: int, last: int) -> dict[int, DailyRun]:
        return {run.puzzle: run for run in _read(self._runs.recorded().filter(puzzle__range=(first, last)))}

    def recorded_run(self, number: int) -> DailyRun | None:
        """Recent runs are read once. An older one costs a query."""
        is_old = 0 < number < self._since
        return (self.recorded_between(number, number) if is_old else self._recently_recorded).get(number)

    @cached_property
    def recently_begun(self) -> set[int]:
        """The puzzles whose tiles the player has seen, practice included, among those that could still be recorded."""
        return {run.puzzle for run in self._recent}

    @cached_property
    def finished(self) -> streaks.Days:
        marks = Streak.objects.of(self.player).values_list("days", flat=True).first() or ""
        runs = self._recently_recorded.values() if marks else _read(self._runs.recorded())
        return streaks.Days([run.puzzle for run in runs if run.status == Status.FINISHED], marks)

    @cached_property
    def excused(self) -> frozenset[int]:
        return Puzzle.objects.excused_numbers()

    @cached_property
    def today(self) -> int:
        """Today's puzzle. It is never earlier than one already begun, nor one that was only practised."""
        floors = (number + (number not in self._recently_recorded) for number in self.recently_begun)
        return max([clock.puzzle_at(self.now, self.player.zone), *floors])

    @property
    def date(self) -> date:
        return puzzle_date(self.today)

    @property
    def todays_run(self) -> DailyRun | None:
        return self.recorded_run(self.today)

    @property
    def seconds_to_next(self) -> int:
        return int((clock.opens_at(self.today + 1, self.player.zone) - self.now).total_seconds())

    @cached_property
    def recordable_puzzles(self) -> list[RecordablePuzzle]:
        graces = Grace.objects.of(self.player).filter(until__gt=self.now).values_list("puzzle", "until")
        found = [RecordablePuzzle(number, None, until) for number, until in graces if number not in self.recently_begun]
        for run in self._recently_recorded.values():
            if run.status == Status.PLAYING and self.now < (expiry := run.deadline + LATE_ALLOWANCE):
                late = run.deadline <= self.now
                found.append(RecordablePuzzle(run.puzzle, run.id, expiry if late else run.deadline, late))
        return sorted(earlier for earlier in found if earlier.puzzle < self.today)

    def has_opened(self, number: int) -> bool:
        return 1 <= number <= self.today

    def can_record(self, number: int) -> bool:
        if number == self.today >= 1:
            return self.todays_run is None or self.todays_run.status == Status.PLAYING
        return any(earlier.puzzle == number for earlier in self.recordable_puzzles)

    def can_watch(self, number: int) -> bool:
        """Whether other players' and the bots' moves would spoil nothing."""
        return number in self.finished or clock.closes_at(number) <= self.now

    @cached_property
    def streak(self) -> int:
        return streaks.current(self.finished, self.excused, self.today)

    def streak_depends_on(self, number: int) -> bool:
        """Whether the current streak would be shorter without this puzzle."""
        return self.streak > streaks.current(set(self.finished) - {number}, self.excused, self.today)

    @property
    def longest(self) -> int:
        return streaks.longest(self.finished, self.excused)

    @cached_property
    def streak_at_stake(self) -> int:
        """The streak that recording the earlier puzzles would save; 0 if none depends on them."""
        bridged = self.excused | {earlier.puzzle for earlier in self.recordable_puzzles}
        saved = streaks.current(self.finished, bridged, self.today)
        return saved if saved > self.streak else 0
