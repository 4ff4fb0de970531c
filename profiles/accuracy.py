"""Accuracy over time, for the statistics page."""

from datetime import datetime
from statistics import fmean
from typing import NamedTuple
from uuid import UUID

from accounts.models import Player
from coach.models import Accuracy
from games import charts
from games.kinds import Kind
from profiles.statistics import CHARTED_RUNS, MEAN_OF


class Reviewed(NamedTuple):
    run_id: UUID
    ended_at: datetime
    percent: float
    mean: float  # Of this run and the reviewed ones just before it.


class Trend(NamedTuple):
    runs: list[Reviewed]

    @property
    def latest(self) -> Reviewed:
        return self.runs[-1]

    @property
    def mean_of(self) -> int:
        return min(len(self.runs), MEAN_OF)

    @property
    def floor(self) -> int:
        """The chart's lowest percentage. Even random moves score about 40, so it seldom starts at 0."""
        return min(int(min(min(run.percent, run.mean) for run in self.runs) // 20 * 20), 80)

    @property
    def levels(self) -> list[tuple[int, int]]:
        return [(0, 100), (50, (100 + self.floor) // 2), (100, self.floor)]

    @property
    def dots(self) -> list[tuple[float, float]]:
        return charts.percent_points([run.percent for run in self.runs], self.floor)

    @property
    def line(self) -> list[tuple[float, float]]:
        return charts.percent_points([run.mean for run in self.runs], self.floor)


def accuracy_of(player: Player) -> Trend | None:
    """The newest reviewed runs, oldest first. Practice changes no statistic."""
    newest = Accuracy.objects.of(player).filter(run__kind=Kind.RECORDED).order_by("-ended_at")
    rows = list(newest.values_list("run", "ended_at", "percent")[: CHARTED_RUNS + MEAN_OF - 1])[::-1]
    means = [fmean(row[2] for row in rows[max(end - MEAN_OF, 0) : end]) for end in range(1, len(rows) + 1)]
    runs = [Reviewed(*row, mean) for row, mean in zip(rows, means, strict=True)]
    return Trend(runs[-CHARTED_RUNS:]) if runs else None
