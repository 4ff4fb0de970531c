"""Known answers that hold the habits in Python and in JavaScript. `python -m tests.habits.vectors` writes them anew."""

import json
from itertools import cycle
from pathlib import Path

from coach.habits import CORNERS, kept_moves, slip, suggest
from coach.habits.pupils import pupil, turns

PATH = Path(__file__).parents[1] / "data" / "habits.json"


def answers(cells, corner, lessons):
    advice = suggest(cells, corner, lessons)
    slips = {direction: slip(cells, direction, corner, lessons) for direction in "UDLR"}
    return {
        "cells": list(cells),
        "corner": corner,
        "lessons": lessons,
        "kept": kept_moves(cells, corner, lessons),
        "suggest": advice and advice._asdict(),
        "slips": {direction: found._asdict() for direction, found in slips.items() if found},
    }


def _positions():
    lessons = cycle([5, 0, 5, 1, 5, 2, 5, 3, 4])
    for seed, corner in enumerate(CORNERS * 2):
        boards = [after.cells for _, _, after in turns(pupil(5, seed, corner, careless=0.02), seed)]
        for cells in boards[:: len(boards) // 25] + boards[-8:]:
            yield answers(cells, corner, next(lessons))


if __name__ == "__main__":
    PATH.write_text("[\n" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in _positions()) + "\n]\n")
