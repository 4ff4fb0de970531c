"""Known answers that hold the habits in Python and in JavaScript. `python -m tests.habits.vectors` writes them anew."""

import json
from collections import Counter
from itertools import cycle
from pathlib import Path

from coach.habits import CORNERS, kept_moves, slip, suggest
from coach.habits.corners import MIRRORS
from coach.habits.pupils import pupil, turns
from coach.habits.verdict import judge
from games.engine import Record, replay
from tests.habits.other_players import record_of

PATH = Path(__file__).parents[1] / "data" / "habits.json"
VERDICTS_PATH = PATH.with_name("verdicts.json")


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


def judged(seed, moves):
    record = Record("classic", seed, moves)
    return {"seed": seed, "moves": moves, "verdict": judge(record, replay(record).top_tile)}


def _verdicts():
    """Two games for each finding that pupils come to, then one that is too short and one that made 4096."""
    found, homes = Counter(), cycle(MIRRORS)
    for seed, lessons in enumerate([0, 0, 1, 1, 2, 2, *[3] * 6, *[4] * 40]):
        row = judged(seed, record_of(pupil(lessons, seed, next(homes), careless=0.03), seed).moves)
        found[row["verdict"]["finding"]] += 1
        if found[row["verdict"]["finding"]] <= 2:
            yield row
    yield judged(row["seed"], row["moves"][:20])
    expert = json.loads(PATH.with_name("long-classic.json").read_text())
    yield judged(expert["seed"], expert["moves"][:2100])


def _write(path, rows):
    path.write_text("[\n" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) + "\n]\n")


if __name__ == "__main__":
    _write(PATH, _positions())
    _write(VERDICTS_PATH, _verdicts())
