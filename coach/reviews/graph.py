"""A review's graph of risk."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from coach.reports import records
from coach.reports.records import GRADES, Report
from games import charts

_POINTS = 320


class Graph(NamedTuple):
    title: str
    first: int
    last: int
    points: list[tuple[float, float]]
    marks: list[tuple[int, float, str]]  # Each mistake's position, place across the graph, and grade.
    tenths: list[int]
    levels: tuple[tuple[int, int], ...] = ((0, 100), (50, 50), (100, 0))  # The axis labels: a y and its percentage.


def risk_graph(report: Report, first: int) -> Graph:
    """`first` is the position that the report's lists begin at."""
    risk = report["risk"]
    step = -(-len(risk) // _POINTS)
    peaks = enumerate(charts.peaks(risk, _POINTS))
    points = [(_x_of(index * step, len(risk)), float(charts.HEIGHT - peak)) for index, peak in peaks]
    points.append((charts.WIDTH, charts.HEIGHT - _last_risk(report)))
    return Graph(_title(report), first, first + len(risk), points, _marks(report, first, step), charts.peaks(risk, 10))


def _marks(report: Report, first: int, step: int) -> list[tuple[int, float, str]]:
    """One for each point of the graph that has a mistake. A blunder sorts last, and so is the one kept."""
    grades = report["grades"]
    mistakes = sorted((letter, at) for at, letter in enumerate(grades) if letter in "mx")
    kept = sorted({at // step: at for _letter, at in mistakes}.values())
    return [(first + at, _x_of(at, len(grades)), GRADES[grades[at]]) for at in kept]


def _last_risk(report: Report) -> int:
    """After the last move, which the report holds only as the rise from the first."""
    if not report["luck"]:
        return report["risk"][-1]
    return min(max(report["risk"][0] + round(report["luck"]["rise"]), 0), 100)


def _title(report: Report) -> str:
    if not records.is_current(report):
        return _("Risk of game over soon, with random moves")
    if report["measure"] == "points":
        return _("Risk of an early game over")
    return _("Risk of game over in the next %(moves)s moves") % {"moves": records.LOCK_MOVES}


def _x_of(at: int, total: int) -> float:
    return round(charts.WIDTH * at / total, 1)
