"""How a player is doing in each mode. It reads the stored tally and the newest runs, never the whole history."""

from dataclasses import dataclass
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from django.utils.functional import cached_property

from accounts.models import Player
from games import charts
from games.engine import MODES, Mode
from games.models import Run
from rankings import records

CHARTED_RUNS = 50
MEAN_OF = 10
_SPRINT_PEAK = 512  # 300 moves bring about 660 in tiles, which is too little for 1024.


class EndedRun(NamedTuple):
    ended_at: datetime
    score: int
    mean: int  # Of this run and those just before it.


class Share(NamedTuple):
    tile: int
    percent: int


class Chart(NamedTuple):
    top: int
    dots: list[tuple[float, float]]
    line: list[tuple[float, float]]


@dataclass
class Progress:
    player: Player
    mode: Mode
    best: int | None
    assisted: int | None
    top_tiles: dict[int, int]  # How many runs ended with each top tile.

    @property
    def played(self) -> int:
        return sum(self.top_tiles.values())

    @property
    def top_tile(self) -> int:
        return max(self.top_tiles, default=0)

    @cached_property
    def recent(self) -> list[EndedRun]:
        """The charted runs, oldest first. A few more are read, so that the first mean is a whole one."""
        runs = Run.objects.of(self.player).recorded().scored().filter(mode=self.mode.key).order_by("-ended_at")
        rows = list(runs.values_list("ended_at", "score")[: CHARTED_RUNS + MEAN_OF - 1])[::-1]
        means = rolling_means([score for _, score in rows])
        return [EndedRun(at, score, mean) for (at, score), mean in zip(rows, means, strict=True) if at][-CHARTED_RUNS:]

    @property
    def mean_of(self) -> int:
        return min(self.played, MEAN_OF)

    @property
    def mean(self) -> int | None:
        return self.recent[-1].mean if self.recent else None

    @property
    def change(self) -> int | None:
        """How far the mean has moved from that of the ten runs before, once there are twenty."""
        if len(self.recent) < 2 * MEAN_OF:
            return None
        return self.recent[-1].mean - self.recent[-1 - MEAN_OF].mean

    @property
    def shares(self) -> list[Share]:
        """The runs that made the goal, the two tiles before it, and each one beyond it that has been made.

        A player who has made none of them begins at their own top tile, so as to see more than zeros.
        """
        goal = self.mode.goal_tile or _SPRINT_PEAK
        first = min(goal // 4, max(self.top_tile, goal // 32))
        tiles = [1 << rank for rank in range(first.bit_length() - 1, max(goal, self.top_tile).bit_length())]
        return [Share(tile, _percent(self._made(tile), self.played)) for tile in tiles]

    @cached_property
    def chart(self) -> Chart | None:
        if len(self.recent) < 2:
            return None
        _, scores, means = zip(*self.recent, strict=True)
        top = max(*scores, *means)
        return Chart(top, charts.points(scores, top), charts.points(means, top))

    def _made(self, tile: int) -> int:
        return sum(runs for top_tile, runs in self.top_tiles.items() if top_tile >= tile)


def progress_of(player: Player) -> list[Progress]:
    """A row for each mode on the main sizes, and for each other one that has been played."""
    bests = records.bests_so_far(records.bests_of(player), Run.objects.of(player).recorded().open())
    top_tiles = records.top_tiles_of(player)
    return [
        Progress(player, mode, bests.get(key), bests.get(records.best_kind(key, assisted=True)), top_tiles.get(key, {}))
        for key, mode in MODES.items()
        if mode.size in records.MAIN_SIZES or key in top_tiles or _best_kinds(key) & bests.keys()
    ]


def _best_kinds(mode: str) -> set[str]:
    return {records.best_kind(mode, assisted) for assisted in (False, True)}


def rolling_means(scores: list[int]) -> list[int]:
    return [round(fmean(scores[max(end - MEAN_OF, 0) : end])) for end in range(1, len(scores) + 1)]


def _percent(part: int, whole: int) -> int:
    """Rounded, except that 0 means none and 100 means all."""
    if part in (0, whole):
        return 100 if part else 0
    return min(max(round(100 * part / whole), 1), 99)
