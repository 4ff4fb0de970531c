import json
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import pytest

from games.bots.coach import UNLIMITED, Coach
from games.bots.faults import describe
from games.bots.figures import reviewed_game
from games.bots.grading import judge
from games.bots.packed import pack
from games.bots.playing import play
from games.bots.review import CannotReview, review
from games.engine import IllegalMove, Record, read_record, states
from tests.bots import reference
from tests.bots.boards import TRAP, board


def test_accuracy_rises_with_the_bots_strength():
    games = {"random": 20, "corner": 20, "greedy": 20, "planner": 5}  # Short games vary more.
    means = [fmean(reviewed_game(name, seed + 1)["accuracy"] for seed in range(games[name])) for name in games]
    assert all(weaker < stronger for weaker, stronger in pairwise([*means, 100]))


@pytest.mark.parametrize("mode", ["classic", "sprint"])
def test_the_coach_scores_100(mode):
    result = review(Record(mode, 3, play("coach", 3, 300, sprint=mode == "sprint").moves))
    assert (result["accuracy"], result["grades"], result["turning_points"]) == (100, "b" * 300, [])


def test_a_forced_move_is_best_even_if_it_locks_the_board():
    cells = board(". . . .  8 16 32 64  16 32 64 128  32 64 128 256")
    assert list(reference.slides(cells)) == ["U"]
    assert judge(Coach(), pack(cells), UNLIMITED, "U").grade == "best"


def test_a_sure_lock_is_a_blunder_with_both_figures():
    fault = describe(TRAP, UNLIMITED, judge(Coach(), pack(TRAP), UNLIMITED, "L"))
    assert (fault["grade"], fault["better"], fault["figures"]["played"]) == ("blunder", "U", 100)
    assert fault["loss"] == pytest.approx(100 - fault["figures"]["better"], abs=0.1)
    assert {way: option["loses_nothing"] for way, option in fault["options"].items()} == {"L": False, "U": True}


def test_locking_the_board_on_a_sprints_last_move_costs_nothing():
    assert judge(Coach(), pack(TRAP), 1, "L").grade == "best"


def test_mirror_image_moves_are_both_best():
    cells = board(". . . .  . . . .  . 2 2 .  4 64 64 4")
    assert {judge(Coach(), pack(cells), UNLIMITED, way).grade for way in "LR"} == {"best"}


def test_a_review_describes_every_move_and_distinct_turning_points():
    record, calls = Record("classic", 1, play("greedy", 1).moves), []
    result = json.loads(json.dumps(review(record, lambda *call: calls.append(call))))
    total, seen, points = len(record.moves), list(states(record)), result["turning_points"]
    assert len(result["grades"]) == len(result["better"]) == len(result["danger"]) == total
    assert sum(result["counts"].values()) == total
    assert result["danger"][0] == 0 and 50 < result["danger"][-1] <= 100
    assert (calls[0], calls[-1]) == ((100, total), (total, total))
    assert points and all(point in result["faults"] for point in points)
    for point in result["faults"]:
        assert tuple(point["cells"]) == seen[point["move"] - 1].cells
        assert record.moves[point["move"] - 1] == point["played"] != point["better"]


def test_a_sprints_last_move_is_in_no_danger():
    moves = play("planner", 1, 300).moves
    assert review(Record("classic", 1, moves))["danger"][-1] > 0
    assert review(Record("sprint", 1, moves))["danger"][-1] == 0


@pytest.mark.parametrize(
    ("record", "error", "cause"),
    [
        (Record("relaxed", 1, "L"), CannotReview, "only 4×4"),
        (Record("classic", 1, ""), CannotReview, "no moves"),
        (Record("classic", 1, "L" * 50), IllegalMove, "Left changes nothing"),
    ],
)
def test_a_record_that_cannot_be_reviewed_says_why(record, error, cause):
    with pytest.raises(error, match=cause):
        review(record)


def test_a_run_that_makes_65536_is_refused_before_any_search():
    record = read_record((Path(__file__).parents[1] / "data/long-classic.json").read_bytes())
    with pytest.raises(CannotReview, match="32,768"):
        review(record, progress=pytest.fail)
