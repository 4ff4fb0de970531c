"""Which faults make drills: a player's own, and the starters from bots' games."""

import json
from importlib.resources import files

from coach.habits.corners import MIRRORS
from coach.reports.records import Fault, Reason, Report

_LOST = 60  # A board that locks more often than this percentage, even after its best move, teaches little.
_DOUBTFUL = {"lock": 6, "points": 100}  # A loss that is too large to call nothing, even if playouts did not prove it.


def drills_of(report: Report) -> list[Fault]:
    """The mistakes and blunders that make fair positions to solve."""
    serious = [fault for fault in report["faults"] if "options" in fault and _has_clear_answers(fault)]
    return [fault for fault in serious if report["risk"][fault["move"] - 1] <= _LOST]


def _has_clear_answers(fault: Fault) -> bool:
    answers = [option for option in fault["options"].values() if option["loses_nothing"]]
    return all(answer["loss"] < _DOUBTFUL[fault["measure"]] for answer in answers)


def starter_drills() -> list[Fault]:
    """Tidy boards from pupils' games, roomiest first. The `starter_drills` command writes the file."""
    return list(json.loads(files("coach").joinpath("analysis/starters.json").read_text(encoding="utf-8")))


def turned_to(corner: str, starter: Fault) -> Fault:
    """A starter has its home at the bottom left. This is its mirror image, with its home in that corner."""
    mirror = MIRRORS[corner]
    played, better = mirror.directions[starter["played"]], mirror.directions[starter["better"]]

    def turned(reason: Reason | None) -> Reason | None:
        return reason and {**reason, "params": reason["params"] | {"played": played, "better": better}}

    return {
        **starter,
        "cells": list(mirror.board(tuple(starter["cells"]))),
        "played": played,
        "better": better,
        "why": turned(starter["why"]),
        "despite": turned(starter["despite"]),
        "options": {mirror.directions[way]: option for way, option in starter["options"].items()},
    }
