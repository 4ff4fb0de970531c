"""What is shared of a run. A Summary holds no board and no move, so nothing made from it can spoil one."""

from dataclasses import dataclass
from itertools import islice, pairwise
from math import ceil

from django.core.cache import cache

from games import log
from games.engine import states
from games.models import Run

BARS = 10
STRETCH = 30
_BLOCKS = "▁▂▃▄▅▆▇█"


@dataclass(frozen=True)
class Summary:
    title: str
    score: int
    top_tile: int
    assisted: bool
    practice: bool
    stretch: int
    shape: list[int]  # Points gained in each stretch of moves.

    @property
    def marks(self) -> list[str]:
        return ["Assisted"] * self.assisted + ["Practice"] * self.practice

    @property
    def figures(self) -> str:
        return " · ".join([f"{self.score:,} points", f"top tile {self.top_tile}", *self.marks])

    @property
    def heights(self) -> list[float]:
        """The shape, with its tallest bar at 1."""
        tallest = max(self.shape, default=0) or 1
        return [points / tallest for points in self.shape]

    @property
    def text(self) -> str:
        bars = "".join(_BLOCKS[round(height * (len(_BLOCKS) - 1))] for height in self.heights)
        return f"Twofold {self.title}\n{self.figures}\n{bars}".strip()


def summarise(run: Run) -> Summary:
    """Sum up an ended run. Past 300 moves the stretches grow, so that there are never more than ten."""
    stretch = STRETCH * max(ceil(run.move_count / (STRETCH * BARS)), 1)
    shape = cache.get_or_set(f"shape:{run.pk}", lambda: _shape(run, stretch), 24 * 3600) or []
    return Summary(run.title, run.score, run.top_tile, run.assisted, run.practice, stretch, shape)


def _shape(run: Run, stretch: int) -> list[int]:
    starts = islice(states(log.record_of(run)), 0, run.move_count, stretch)
    return [after - before for before, after in pairwise([*(state.score for state in starts), run.score])]
