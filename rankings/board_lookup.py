"""Finding the board that a URL names."""

from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.http import Malformed, Missing
from dailies import clock
from games.engine import MODES
from rankings.periods import PERIOD_MODES, PERIODS, daily_key, period_key

_TITLES = {
    "all": gettext_lazy("%(mode)s, all time"),
    "month": gettext_lazy("%(mode)s, this month"),
    "week": gettext_lazy("%(mode)s, this week"),
}


class BoardChoice(NamedTuple):
    key: str
    mode: str
    period: str = ""
    puzzle: int | None = None

    @property
    def title(self) -> str:
        if self.puzzle:
            return _("Daily #%(number)d") % {"number": self.puzzle}
        return _TITLES[self.period] % {"mode": _(MODES[self.mode].name)}

    @property
    def url(self) -> str:
        """The board's URL, ready for another query parameter."""
        if self.puzzle:
            return reverse("daily-board", args=[self.puzzle]) + "?"
        return reverse("board", args=[self.mode]) + f"?period={self.period}&"


def period_board(mode: str, period: str) -> BoardChoice:
    mode, period = mode.lower(), period.strip().lower()
    if mode not in PERIOD_MODES:
        boards = ", ".join([*PERIOD_MODES, "daily/<number>"])
        raise Missing(_("There is no such leaderboard. The leaderboards are %(boards)s.") % {"boards": boards})
    if period not in PERIODS:
        raise Malformed(_("There is no such period. The periods are %(periods)s.") % {"periods": ", ".join(PERIODS)})
    return BoardChoice(period_key(mode, period, timezone.now()), mode, period)


def daily_board(puzzle: int) -> BoardChoice:
    if not 1 <= puzzle <= clock.puzzle_at(timezone.now(), clock.FIRST_ZONE):
        raise Missing(_("Daily #%(number)d has not opened anywhere.") % {"number": puzzle})
    return BoardChoice(daily_key(puzzle), "daily", puzzle=puzzle)


def present_boards(mode: str, puzzle: int | None = None) -> list[BoardChoice]:
    return [daily_board(puzzle)] if puzzle else [period_board(mode, period) for period in PERIODS]
