"""A report, arranged for the replay page."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from coach.drills.selection import drills_of
from coach.reports import records, texts
from coach.reports.notes import GRADE_NAMES, Note, note_on, plain_note
from coach.reports.records import GRADES
from games import charts

_GRAPH_POINTS = 320


class Graph(NamedTuple):
    title: str
    total: int
    points: list[tuple[float, float]]
    marks: list[tuple[int, float, str]]  # Each mistake's position, place across the graph, and grade.
    tenths: list[int]
    levels: tuple[tuple[int, int], ...] = ((0, 100), (50, 50), (100, 0))  # The axis labels: a y and its percentage.

    @property
    def middle(self) -> tuple[float, int]:
        """Where the middle move is, and its number."""
        return _x_of(self.total // 2, self.total), self.total // 2


@dataclass
class Panel:
    report: records.Report
    moves: str

    @property
    def is_current(self) -> bool:
        return records.is_current(self.report)

    @property
    def has_lines(self) -> bool:
        return any(note.line for note in self.notes.values())

    @property
    def has_mistakes(self) -> bool:
        return bool(self.report["counts"]["mistake"] + self.report["counts"]["blunder"])

    @property
    def has_drills(self) -> bool:
        return bool(drills_of(self.report))

    @property
    def luck(self) -> str:
        return texts.luck_text(self.report)

    @property
    def luck_shares(self) -> dict[str, int]:
        luck = self.report["luck"]
        return {name: round(luck[name]) for name in ("rise", "moves", "tiles")} if luck else {}

    @property
    def counts(self) -> list[tuple[str, str, Any, int]]:
        return [(grade, letter, GRADE_NAMES[grade], self.report["counts"][grade]) for letter, grade in GRADES.items()]

    @cached_property
    def notes(self) -> dict[str, Note]:
        """A fault's key is its position. Other moves share notes, keyed by grade, move played and better move."""
        own = {str(fault["move"] - 1): note_on(fault) for fault in self.report["faults"]}
        shared = {self._letters(at) for at in range(len(self.moves)) if str(at) not in own}
        return own | {letters: plain_note(*letters) for letters in sorted(shared)}

    def key_at(self, at: int) -> str:
        """Which note belongs to a position."""
        if at >= len(self.moves):
            return "end"
        return str(at) if str(at) in self.notes else self._letters(at)

    @property
    def turning_points(self) -> list[tuple[int, list[int], Note]]:
        return [(fault["move"] - 1, fault["cells"], note_on(fault)) for fault in self.report["turning_points"]]

    @property
    def graph(self) -> Graph:
        risk, total = self.report["risk"], len(self.moves)
        step = -(-total // _GRAPH_POINTS)
        peaks = enumerate(charts.peaks(risk, _GRAPH_POINTS))
        points = [(_x_of(index * step, total), float(charts.HEIGHT - peak)) for index, peak in peaks]
        grades = enumerate(self.report["grades"])
        marks = [(at, _x_of(at, total), GRADES[letter]) for at, letter in grades if letter in "mx"]
        points.append((charts.WIDTH, charts.HEIGHT - self._last_risk(risk)))
        return Graph(self._graph_title, total, points, marks, charts.peaks(risk, 10))

    def _last_risk(self, risk: list[int]) -> int:
        """After the last move, which the report holds only as the rise from the first."""
        if not self.report["luck"]:
            return risk[-1]
        return min(max(risk[0] + self.luck_shares["rise"], 0), 100)

    @property
    def _graph_title(self) -> str:
        if not self.is_current:
            return _("Chance that random moves would soon lock the board")
        if self.report["measure"] == "points":
            return _("Chance that the board locks early")
        return _("Chance of a lock within %(moves)s moves") % {"moves": records.LOCK_MOVES}

    def _letters(self, at: int) -> str:
        return self.report["grades"][at] + self.moves[at] + self.report["better"][at]


def _x_of(at: int, total: int) -> float:
    return round(charts.WIDTH * at / total, 1)
