"""Playouts are a sample, and can fall short of a chance that is known exactly. No figure may."""

import pytest

from coach.analysis.faults import describe
from coach.analysis.grading import judge
from coach.analysis.hints import hint
from coach.analysis.review import review
from coach.drills.selection import starter_drills
from coach.reports.loading import load_report
from games.bots.coach import UNLIMITED, Coach
from games.bots.packed import pack
from games.bots.playing import play
from games.bots.risk import EXACT_TILES, lock_risk
from games.engine import Record, states
from tests.bots import reference
from tests.bots.boards import board

# After Up the next tile locks the board 9 times in 10, but only 88% of the playouts lock.
UNLUCKY_SAMPLE = board("4 32 16 2  . 2 64 4  16 32 16 2  4 8 2 16")


def exact_locks(cells):
    slides = reference.slides(tuple(cells))
    return {way: round(100 * lock_risk(pack(after.cells), EXACT_TILES)) for way, after in slides.items()}


def too_low(cells, options):
    return [way for way, exact in exact_locks(cells).items() if round(options[way]["figure"]) < exact]


@pytest.fixture(scope="module")
def record():
    return Record("classic", 4, play("greedy", 4).moves)


@pytest.fixture(scope="module")
def report(record):
    return review(record)


def test_a_faults_figure_is_not_below_the_one_in_its_reason():
    fault = describe(UNLUCKY_SAMPLE, UNLIMITED, judge(Coach(), pack(UNLUCKY_SAMPLE), UNLIMITED, "U"))
    assert fault["figures"]["played"] >= fault["why"]["params"]["chance"] == 90


def test_no_figure_of_a_hint_is_below_the_exact_one():
    assert too_low(UNLUCKY_SAMPLE, hint(UNLUCKY_SAMPLE)["options"]) == []


def test_no_figure_of_a_starter_drill_is_below_the_exact_one():
    assert [drill["id"] for drill in starter_drills() if too_low(drill["cells"], drill["options"])] == []


def test_the_graph_of_risk_is_never_below_the_exact_figure(record, report):
    boards = zip(states(record), report["risk"], strict=False)
    assert [state.move_count for state, risk in boards if risk < min(exact_locks(state.cells).values())] == []


def test_a_new_report_needs_no_correction(report):
    assert report["faults"]
    assert load_report(report) == report
