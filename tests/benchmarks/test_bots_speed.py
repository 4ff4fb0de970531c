"""The search's speed and size, in CPU time."""

import json
import os
import subprocess
import sys
from pathlib import Path
from time import process_time

import numba
import numpy as np

from games import engine
from games.bots.packed import WAYS, pack, slide
from games.bots.playing import daily_seeds, play
from games.bots.yardstick import lines

REVIEW = """
import json, resource, sys, time
from coach.analysis.review import review
from games.engine import Record
record = Record("classic", 1, sys.argv[1])
review(Record("classic", 1, record.moves[:2]))
ready = time.process_time()
review(record)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps({"start": ready, "review": time.process_time() - ready, "MB": peak}))
"""


@numba.njit
def slide_all(boards, repeats):
    """Every result feeds the sum, and every pass starts from a different board, so none can be skipped."""
    total = 0
    for repeat in range(repeats):
        for n in range(len(boards)):
            for way in range(4):
                after, points = slide(boards[n - repeat], way)
                total ^= after + (points & 1)
    return total


def seconds(work):
    began = process_time()
    work()
    return process_time() - began


def test_the_core_slides_100_times_as_fast_as_the_engine():
    record = engine.Record("classic", 1, play("planner", 1, 1000).moves)
    cells = [state.cells for state in engine.states(record)]
    boards = np.array([pack(each) for each in cells])

    def in_the_engine():
        for each in cells * 100:
            for way in WAYS:
                engine.slide(each, way)

    slide_all(boards, 1)
    core = 4 * len(cells) * 10_000 / seconds(lambda: [slide_all(boards, 100) for _ in range(100)])
    plain = 4 * len(cells) * 100 / seconds(in_the_engine)
    print(f"\ncore {core:,.0f} slides/s, engine {plain:,.0f}: {core / plain:.0f} times")
    assert core >= 100 * plain


def test_a_review_of_1000_moves_takes_3_seconds_and_500_mb_at_most(tmp_path):
    moves = play("coach-quick", 1, 1000).moves
    assert len(moves) == 1000
    for label in ("compiling", "from the cache"):
        output = subprocess.check_output(
            [sys.executable, "-c", REVIEW, moves],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
        )
        print(f"\n{label}: {(figures := json.loads(output))}")
        assert figures["review"] <= 3
        assert figures["MB"] < 500


def test_a_yardstick_takes_a_second_at_most():
    lines(0)
    each = seconds(lambda: [lines(seed) for seed in daily_seeds(10)]) / 10
    print(f"\n{each:.2f} s a yardstick")
    assert each <= 1
