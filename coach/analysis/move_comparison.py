"""Comparing the moves of one board by playouts. More are played only while the result is in doubt."""

from collections.abc import Collection
from math import hypot
from typing import NamedTuple

from coach.analysis.tallies import Measure, Tally, measure_for
from coach.reports.records import Option
from games.bots.packed import WAYS, slide

_FIRST_PLAYOUTS = 40
_SHOWN_PLAYOUTS = 160  # No figure is shown on fewer playouts.
_MOST_PLAYOUTS = 640
# In standard errors. They are strict because a run has many moves, and each is looked at several times.
_MEASURABLE, _PROVEN, _DOUBT = 2.5, 3.5, 1.5
_OBVIOUS = 1.5  # An obvious mistake loses this many times the least that a mistake does.


class Gap(NamedTuple):
    """How much more one move loses than another, and the standard error of that."""

    loss: float
    error: float
    measure: Measure

    @property
    def grade(self) -> str:
        if self.loss < max(self.measure.inaccuracy, _MEASURABLE * self.error):
            return "good"
        if self.loss < max(self.measure.mistake, _PROVEN * self.error):
            return "inaccuracy"
        return "mistake" if self.loss < self.measure.blunder else "blunder"

    @property
    def is_serious(self) -> bool:
        return self.grade in ("mistake", "blunder")

    @property
    def is_clear(self) -> bool:
        """Whether it is a mistake, or is unlikely to be hiding an obvious one."""
        return self.is_serious or self.loss + _DOUBT * self.error < _OBVIOUS * self.measure.mistake


class MoveComparison:
    """The playouts of one board's moves."""

    def __init__(self, board: int, moves_left: int) -> None:
        self.measure = measure_for(moves_left)
        ways = [direction for way, direction in enumerate(WAYS) if slide(board, way)[0] != board]
        self.tallies = {way: Tally(board, way, moves_left) for way in ways}

    @property
    def best(self) -> str:
        """The best of the moves that have been played out."""
        tried = [way for way, tally in self.tallies.items() if tally.playouts]
        return min(tried, key=lambda way: self.tallies[way].cost)

    def gap(self, way: str) -> Gap:
        tally, best = self.tallies[way], self.tallies[self.best]
        return Gap(tally.cost - best.cost, hypot(tally.error, best.error), self.measure)

    def compare(self, played: str) -> Gap:
        """What a move loses to the best one. For a mistake, every move gets enough playouts to show its figure."""
        self.tallies[played].extend_to(_FIRST_PLAYOUTS)
        if self.tallies[played].is_safe:
            return self.gap(played)
        for tally in self.tallies.values():
            tally.extend_to(_FIRST_PLAYOUTS)
        self._play_until_clear([played])
        if self.gap(played).is_serious:
            self.compare_all()
        return self.gap(played)

    def compare_all(self) -> None:
        for tally in self.tallies.values():
            tally.extend_to(_SHOWN_PLAYOUTS)
        self._play_until_clear(self.tallies)

    def options(self) -> dict[str, Option]:
        """Each move's figure. Call it after `compare_all`."""
        return {way: self._option(way) for way in self.tallies}

    def _option(self, way: str) -> Option:
        figure, gap = self.tallies[way].figure, self.gap(way)
        return {"figure": round(figure, 1), "loss": round(gap.loss, 1), "loses_nothing": gap.grade == "good"}

    def _play_until_clear(self, ways: Collection[str]) -> None:
        while tally := next(filter(None, map(self._needing_playouts, ways)), None):
            tally.extend_to(2 * tally.playouts)

    def _needing_playouts(self, way: str) -> Tally | None:
        """Whichever of this move and the best has fewer playouts, or None once the gap between them is clear."""
        fewer = min(self.tallies[way], self.tallies[self.best], key=lambda tally: tally.playouts)
        gap = self.gap(way)
        settled = gap.is_clear and (gap.loss < self.measure.inaccuracy or fewer.playouts >= _SHOWN_PLAYOUTS)
        return None if settled or way == self.best or fewer.playouts >= _MOST_PLAYOUTS else fewer
