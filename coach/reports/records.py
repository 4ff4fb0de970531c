"""What the web process knows of the coach's reports. Nothing here loads the search."""

import json
from importlib.resources import files
from typing import Any

Report = dict[str, Any]
Fault = dict[str, Any]

VERSION = 2
LOCK_MOVES = 100

_LOST = 60  # A board that locks more often than this percentage, even after its best move, teaches little.
_DOUBTFUL = {"lock": 6, "points": 100}  # A loss that is too large to call nothing, even if playouts did not prove it.


def is_current(report: Report) -> bool:
    """Whether reviewing the run again would give nothing new. The first reports had no version."""
    return bool(report.get("version", 1) >= VERSION)


def drills_of(report: Report) -> list[Fault]:
    """The mistakes and blunders that make fair positions to solve."""
    serious = [fault for fault in report.get("faults", []) if "options" in fault and _has_plain_answers(fault)]
    return [fault for fault in serious if report["risk"][fault["move"] - 1] <= _LOST]


def _has_plain_answers(fault: Fault) -> bool:
    answers = [option for option in fault["options"].values() if option["loses_nothing"]]
    return all(answer["loss"] < _DOUBTFUL[fault["measure"]] for answer in answers)


def starter_drills() -> list[Fault]:
    """Clear mistakes from bots' games, smallest tiles first. Each has an `id` that its board decides."""
    return list(json.loads(files("coach").joinpath("analysis/starters.json").read_text(encoding="utf-8")))
