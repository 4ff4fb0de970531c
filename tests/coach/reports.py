"""Reports to order, so that these tests need no coach. Their faults are from bots' games, a few moves apart."""

import json
from pathlib import Path

from games import log
from games.models import Review
from tests.helpers import play_out, start, work

FAULTS = json.loads((Path(__file__).parents[1] / "data" / "faults.json").read_text())


def report_on(run, faults=(), accuracy=50.0):
    moves = log.record_of(run).moves
    faults = [fault | {"move": 3 * number, "line": fault["better"]} for number, fault in enumerate(faults, 1)]
    faulted = {fault["move"] for fault in faults}
    grades = "".join("x" if number in faulted else "b" for number in range(1, len(moves) + 1))
    return {
        "version": 2,
        "measure": "lock",
        "accuracy": accuracy,
        "like": "greedy",
        "grades": grades,
        "better": moves,
        "risk": [5] * len(moves),
        "counts": {"best": grades.count("b"), "good": 0, "inaccuracy": 0, "mistake": 0, "blunder": len(faults)},
        "faults": faults,
        "turning_points": faults[:1],
        "luck": {"rise": 95.0, "moves": 120.4, "tiles": -25.4},
    }


def first_release(report):
    """The same report, with only the keys that the first release stored."""
    keys = ("move", "cells", "played", "better", "grade", "reason")
    points = [{key: point[key] for key in keys} for point in report["turning_points"]]
    kept = {key: report[key] for key in ("accuracy", "grades", "better", "counts")}
    return kept | {"danger": report["risk"], "turning_points": points}


def reviewed(player, faults=(), accuracy=50.0, run=None):
    """An ended run whose review has been filed."""
    run = run or play_out(start(player, seed=7))
    Review.objects.create(run=run, report=report_on(run, faults, accuracy))
    work("Reviews to make drills of")
    return run
