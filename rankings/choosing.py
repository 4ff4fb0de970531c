"""Turning what a request names into a board."""

from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone

from accounts.http import Malformed, Missing
from dailies import clock
from games.engine import MODES
from rankings.periods import PERIOD_MODES, PERIODS, daily_key, period_key


class Choice(NamedTuple):
    key: str
    mode: str
    period: str = ""
    puzzle: int | None = None

    @property
    def title(self) -> str:
        name = MODES[self.mode].name
        return f"{name} #{self.puzzle}" if self.puzzle else f"{name}, {PERIODS[self.period].lower()}"

    @property
    def url(self) -> str:
        """The board's address, ready for another query parameter."""
        if self.puzzle:
            return reverse("daily-board", args=[self.puzzle]) + "?"
        return reverse("board", args=[self.mode]) + f"?period={self.period}&"


def period_board(mode: str, period: str) -> Choice:
    mode, period = mode.lower(), period.strip().lower()
    if mode not in PERIOD_MODES:
        raise Missing(f"There is no such board. The boards are {', '.join(PERIOD_MODES)} and daily/<number>.")
    if period not in PERIODS:
        raise Malformed(f"There is no such period. The periods are {', '.join(PERIODS)}.")
    return Choice(period_key(mode, period, timezone.now()), mode, period)


def daily_board(puzzle: int) -> Choice:
    if not 1 <= puzzle <= clock.puzzle_at(timezone.now(), clock.FIRST_ZONE):
        raise Missing(f"Daily #{puzzle} has not opened anywhere.")
    return Choice(daily_key(puzzle), "daily", puzzle=puzzle)


def present_boards(mode: str, puzzle: int | None = None) -> list[Choice]:
    return [daily_board(puzzle)] if puzzle else [period_board(mode, period) for period in PERIODS]
