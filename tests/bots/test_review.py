import json
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import pytest
from hypothesis import example, given

from games.bots.coach import UNLIMITED, Coach
from games.bots.figures import reviewed_game
from games.bots.grading import Verdict, judge
from games.bots.packed import pack
from games.bots.playing import play
from games.bots.reasons import reason
from games.bots.review import CannotReview, review
from games.engine import IllegalMove, Record, read_record, states
from tests.bots import reference
from tests.bots.boards import TRAP, board, crowded_boards, quick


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


@quick
@given(crowded_boards)
@example(TRAP)
def test_a_sure_lock_is_a_blunder_exactly_when_it_could_be_avoided(cells):
    sure = {way: reference.lock_risk(after.cells, 1) == 1 for way, after in reference.slides(cells).items()}
    for way in filter(sure.get, sure):
        for left in (2, UNLIMITED):
            assert (judge(Coach(), pack(cells), left, way).grade == "blunder") == (not all(sure.values()))


def test_a_sure_lock_is_explained():
    verdict = judge(Coach(), pack(TRAP), UNLIMITED, "L")
    assert (verdict.grade, verdict.better) == ("blunder", "U")
    assert reason(TRAP, verdict, UNLIMITED) == "Left locks the board whatever tile comes; Up keeps the run going."


def test_locking_the_board_on_a_sprints_last_move_costs_nothing():
    assert judge(Coach(), pack(TRAP), 1, "L").grade == "best"


def test_mirror_image_moves_are_both_best():
    cells = board(". . . .  . . . .  . 2 2 .  4 64 64 4")
    assert {judge(Coach(), pack(cells), UNLIMITED, way).grade for way in "LR"} == {"best"}


@pytest.mark.parametrize(
    ("drawing", "played", "better", "words"),
    [
        (". . . .  . . . .  . . . .  64 2 . .", "U", "R", "expects 3% fewer points from Up than Right"),
        (". . . .  . . . .  . . 16 .  16 2 . .", "R", "L", "no pair lined up; Left lines up 32 points"),
        (". . . .  . . . .  . . . 2  64 2 . .", "U", "L", "Up pulls the 64 out of its corner; Left keeps it"),
        (
            ". . . .  . 32 32 .  . . . .  . . . .",
            "U",
            "L",
            "Up merges nothing, where Left merges tiles for 64",
        ),
        (". . . .  . 2 2 .  . . . .  . . . .", "U", "L", "Up leaves 14 free squares; Left leaves 15"),
    ],
)
def test_a_reason_says_only_what_the_board_shows(drawing, played, better, words):
    assert words in reason(board(drawing), Verdict(played, better, 0.03), UNLIMITED)


def test_a_review_describes_every_move_and_distinct_turning_points():
    record, calls = Record("classic", 1, play("greedy", 1).moves), []
    result = json.loads(json.dumps(review(record, lambda *call: calls.append(call))))
    total, seen, points = len(record.moves), list(states(record)), result["turning_points"]
    assert len(result["grades"]) == len(result["better"]) == len(result["danger"]) == total
    assert sum(result["counts"].values()) == total
    assert result["danger"][0] == 0 and 50 < result["danger"][-1] <= 100
    assert (calls[0], calls[-1]) == ((100, total), (total, total))
    assert len(points) == 3 and all(b["move"] - a["move"] >= 20 for a, b in pairwise(points))
    for point in points:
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
