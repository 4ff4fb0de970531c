"""Each habit over time, for the statistics page."""

from statistics import fmean
from typing import NamedTuple
from uuid import UUID

from django_stubs_ext import StrOrPromise

from accounts.models import Player
from coach.course.lessons import LESSONS, Lesson
from coach.habits import HABITS
from coach.habits.verdict import FEWEST_MOVES
from coach.models import RunVerdict
from coach.verdicts.judging import judge_and_store
from coach.verdicts.texts import HABIT_NAMES
from games import charts
from games.engine import MODES
from games.models import Run
from profiles.statistics import CHARTED_RUNS, MEAN_OF

_JUDGED_AT_ONCE = 5
_SEARCHED_RUNS = 4 * CHARTED_RUNS  # So that a long history on other sizes is not read through.
_LEAST_SPAN = 10  # In percent. A chart that zoomed in further would make a slope out of chance.


class HabitTrend(NamedTuple):
    name: StrOrPromise
    lesson: Lesson
    percents: list[float]  # For each game in which the habit was at stake, oldest first: how often it was kept.

    @property
    def means(self) -> list[float]:
        return [fmean(self.percents[max(end - MEAN_OF, 0) : end]) for end in range(1, len(self.percents) + 1)]

    @property
    def latest_mean(self) -> float:
        return self.means[-1]

    @property
    def floor(self) -> int:
        return min(int(min(self.percents) // 10 * 10), 100 - _LEAST_SPAN)

    @property
    def dots(self) -> list[tuple[float, float]]:
        return charts.percent_points(self.percents, self.floor)

    @property
    def line(self) -> list[tuple[float, float]]:
        return charts.percent_points(self.means, self.floor)


class HabitTrends(NamedTuple):
    habits: list[HabitTrend]
    games: int
    unjudged: list[UUID]  # Newest first.

    @property
    def mean_of(self) -> int:
        return min(self.games, MEAN_OF)


def habits_of(player: Player) -> HabitTrends:
    """From the verdicts that are stored for the newest 4×4 runs."""
    runs = _charted_runs(player)
    stored = dict(RunVerdict.objects.filter(run__in=runs).values_list("run", "verdict"))
    judged = [verdict["at_stake"] for run in reversed(runs) if (verdict := stored.get(run)) and "at_stake" in verdict]
    trends = [
        HabitTrend(name, LESSONS[HABITS[habit].lesson], percents)
        for habit, name in HABIT_NAMES.items()
        if (percents := [100 * shares[habit] for shares in judged if habit in shares])
    ]
    return HabitTrends(trends, len(judged), [run for run in runs if run not in stored])


def judge_some(player: Player) -> None:
    """Judge a few more of the charted runs, so that no request takes long."""
    judge_and_store(list(Run.objects.filter(pk__in=habits_of(player).unjudged[:_JUDGED_AT_ONCE])))


def _charted_runs(player: Player) -> list[UUID]:
    """Newest first."""
    newest = Run.objects.of(player).recorded().scored().order_by("-ended_at")
    rows = newest.values_list("pk", "mode", "move_count")[:_SEARCHED_RUNS]
    return [pk for pk, mode, moves in rows if MODES[mode].size == 4 and moves >= FEWEST_MOVES][:CHARTED_RUNS]
