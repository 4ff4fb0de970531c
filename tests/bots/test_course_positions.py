"""The lessons' answers, held against the coach."""

import pytest

from coach.analysis.grading import judge
from coach.course.content import content_of
from coach.course.lessons import LESSONS
from games.bots.coach import UNLIMITED, Coach
from games.bots.packed import pack


@pytest.mark.parametrize("number", LESSONS)
def test_no_right_answer_is_a_bad_move(number):
    content, coach = content_of(LESSONS[number]), Coach()
    for puzzle in [content["example"], *content["puzzles"]]:
        for way in (way for way, outcome in puzzle["outcomes"].items() if outcome["right"]):
            verdict = judge(coach, pack(tuple(puzzle["cells"])), UNLIMITED, way)
            assert verdict.grade in ("best", "good"), puzzle["cells"]
            assert verdict.loss < 0.02, puzzle["cells"]
