"""What is shared of a run. A Summary holds no board and no move, so nothing made from it can spoil one."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.formatting import grouped
from accounts.models import Player
from accounts.site_name import site_name
from background.queueing import enqueue
from dailies import shapes, streaks, tasks
from dailies.status import DailyStatus
from games import log
from games.models import BotScores, Run

_BLOCKS = "▁▂▃▄▅▆▇█"


@dataclass(frozen=True)
class Summary:
    site: str
    title: str
    score: int
    top_tile: int
    assisted: bool
    practice: bool
    stretch: int
    shape: list[int]  # Points gained in each stretch of moves.
    par: int | None = None
    streak: int = 0  # As it stood on the puzzle's day.
    address: str = ""
    pending: bool = False  # A worker has yet to compute the shape or Par.
    player: str = ""  # The player's name, only where the reader sees it anyway.

    @property
    def marks(self) -> list[str]:
        return [_("Assisted")] * self.assisted + [_("Practice")] * self.practice

    @property
    def share_of_par(self) -> str:
        return share_of_par(self.score, self.par)

    @property
    def streak_words(self) -> str:
        if not self.streak:
            return ""
        return ngettext("%(days)d-day streak", "%(days)d-day streak", self.streak) % {"days": self.streak}

    @property
    def figures(self) -> str:
        points = ngettext("%(score)s point", "%(score)s points", self.score) % {"score": grouped(self.score)}
        top_tile = _("top tile %(tile)d") % {"tile": self.top_tile}
        return " · ".join(filter(None, [points, self.share_of_par, top_tile, *self.marks]))

    @property
    def heights(self) -> list[float]:
        """The shape, with its tallest bar at 1."""
        tallest = max(self.shape, default=0) or 1
        return [points / tallest for points in self.shape]

    @property
    def text(self) -> str:
        bars = "".join(_BLOCKS[round(height * (len(_BLOCKS) - 1))] for height in self.heights)
        return "\n".join(
            filter(None, [f"{self.site} {self.title}", self.figures, bars, self.streak_words, self.address])
        )


def percent_of_par(score: int, par: int) -> int:
    """Par is the best known score. Only a score that reaches it is rounded up to 100%."""
    percent = round(100 * score / par)
    return min(percent, 99) if score < par else percent


def share_of_par(score: int, par: int | None) -> str:
    return _("%(percent)d%% of the best known score") % {"percent": percent_of_par(score, par)} if par else ""


def summarise(run: Run, address: str = "", daily_status: DailyStatus | None = None) -> Summary:
    """Summarise an ended run. `address` is where the reader can play, and `daily_status` is its player's, if read."""
    shape, par = _shape(run), _par(run)
    return Summary(
        site=site_name(),
        title=run.title,
        score=run.score,
        top_tile=run.top_tile,
        assisted=run.assisted,
        practice=run.practice,
        stretch=shapes.stretch_of(run),
        shape=shape or [],
        par=par,
        streak=_streak(run, daily_status),
        address=address,
        pending=shape is None or (par is None and run.rules.move_limit is not None),
    )


def _shape(run: Run) -> list[int] | None:
    """None while a worker replays a long run."""
    if (shape := shapes.cached(run)) is not None:
        return shape
    if run.move_count <= log.QUICK_REPLAY:
        return shapes.compute(run)
    if shapes.claim_request(run):
        enqueue(tasks.work_out_shape, run.pk, player=run.player_id)
    return None


def _par(run: Run) -> int | None:
    if not run.rules.move_limit:
        return None
    lines = BotScores.objects.filter(seed=run.seed).values_list("lines", flat=True).first()
    return max((line["score"] for line in lines or []), default=None)


def _streak(run: Run, daily_status: DailyStatus | None) -> int:
    if not (run.puzzle and run.counts):
        return 0
    daily_status = daily_status or DailyStatus(Player(pk=run.player_id))
    return streaks.current(daily_status.finished, daily_status.excused, run.puzzle)
