import json
from itertools import islice, pairwise
from pathlib import Path
from statistics import fmean

import pytest

from coach.analysis.faults import describe, turning_points
from coach.analysis.grading import judge
from coach.analysis.luck import luck, risks_of
from coach.analysis.review import CannotReview, Stretch, notes_from_the_end, review
from coach.reports.records import is_current
from games.bots.coach import UNLIMITED, Coach
from games.bots.packed import pack
from games.bots.playing import play
from games.bots.risk import DANGER_MOVES, danger
from games.engine import IllegalMove, Record, replay, states
from games.management.records import load_record
from tests.bots import reference
from tests.bots.boards import TRAP, board


def opening_accuracy(name, seed):
    return review(Record("classic", seed, play(name, seed, 120).moves))["accuracy"]


def test_accuracy_rises_with_the_bots_strength():
    games = {"random": 20, "corner": 20, "greedy": 20, "planner": 10}
    means = [fmean(opening_accuracy(name, seed + 1) for seed in range(games[name])) for name in games]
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


@pytest.fixture(scope="module")
def reviewed():
    record, calls = Record("classic", 1, play("greedy", 1).moves), []
    return record, json.loads(json.dumps(review(record, lambda *call: calls.append(call)))), calls


def test_a_review_describes_every_move(reviewed):
    record, result, calls = reviewed
    total = len(record.moves)
    assert {len(result[key]) for key in ("grades", "better", "danger", "risk")} == {total}
    assert sum(result["counts"].values()) == total
    assert result["danger"][0] == 0 and 50 < result["danger"][-1] <= 100
    assert (calls[0], calls[-1]) == ((100, total), (total, total))
    assert result["like"] is None
    assert result["measure"] == "lock"
    assert is_current(result) is True


def test_every_fault_has_its_board_its_figures_and_a_line_that_can_be_played(reviewed):
    record, result, _ = reviewed
    seen = list(states(record))
    assert [fault["move"] for fault in result["faults"]] == [n for n, x in enumerate(result["grades"], 1) if x in "imx"]
    assert result["turning_points"] and all(point in result["faults"] for point in result["turning_points"])
    for fault in result["faults"]:
        done = fault["move"] - 1
        assert (tuple(fault["cells"]), result["better"][done]) == (seen[done].cells, fault["better"])
        assert record.moves[done] == fault["played"] != fault["better"] == fault["line"][0]
        assert fault["figures"]["played"] >= fault["figures"]["better"] + 3
        assert replay(Record("classic", 1, record.moves[:done] + fault["line"])).move_count == done + 20


def test_moves_and_tiles_share_the_whole_rise_in_risk_of_a_run_that_locked(reviewed):
    split = reviewed[1]["luck"]
    assert split["moves"] + split["tiles"] == pytest.approx(split["rise"]) == 100


def test_over_all_the_tiles_that_could_come_luck_is_zero():
    cells = board("4 2 4 2  8 128 32 4  8 32 8 16  2 8 4 2")

    def share(dealt):
        return luck([risks_of((pack(cells), UNLIMITED), "U", (pack(dealt), UNLIMITED))])["tiles"]

    after = reference.slides(cells)["U"].cells
    assert reference.average(after, share) == pytest.approx(0, abs=0.1)
    assert reference.average(after, lambda dealt: abs(share(dealt))) > 10


@pytest.mark.parametrize(
    ("errors", "risky", "expected"),
    [
        ({10: 9, 14: 30}, range(0), [14]),
        ({10: 30, 60: 9}, range(10, 70), [10]),
        ({10: 30, 60: 9}, range(10, 40), [10, 60]),
        ({n: n for n in range(20, 160, 20)}, range(0), [60, 80, 100, 120, 140]),
    ],
    ids=["close together", "never recovered", "recovered", "the worst five"],
)
def test_a_collapse_is_one_turning_point(errors, risky, expected):
    faults = [{"move": move, "grade": "mistake", "loss": loss} for move, loss in errors.items()]
    risk = [25 if n in risky else 1 for n in range(200)]
    assert [point["move"] for point in turning_points(faults, risk)] == expected


def test_neither_an_inaccuracy_nor_an_error_on_a_lost_board_is_a_turning_point():
    faults = [{"move": 1, "grade": "inaccuracy", "loss": 5}, {"move": 2, "grade": "blunder", "loss": 30}]
    assert turning_points(faults, [0, 60]) == []


def test_a_sprint_is_judged_by_points_and_a_move_that_loses_next_to_none_is_good():
    planner, random = (
        review(Record("sprint", 1, play(name, 1, 300, sprint=True).moves)) for name in ("planner", "random")
    )
    assert planner["grades"][286] == "g"
    fault = random["faults"][-1]
    assert (fault["measure"], fault["grade"], fault["moves_left"]) == ("points", "blunder", 301 - fault["move"])
    assert fault["figures"]["better"] > fault["figures"]["played"] + 400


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


def test_the_moves_that_make_65536_are_reviewed():
    record = load_record(str(Path(__file__).parents[1] / "data/long-classic.json"))
    boards = [state.cells for state in islice(states(record), 30_000)]
    made = next(number for number, cells in enumerate(boards) if 65536 in cells)
    stretch = Stretch(made - 3, record.moves[made - 4 : made + 2], boards[made - 4 : made + 3])
    assert len(list(notes_from_the_end("classic", record.seed, stretch))) == 6


def test_a_fault_beside_65536_names_the_real_tiles():
    cells = tuple({512: 65536, 256: 32768}.get(tile, tile) for tile in TRAP)
    fault = describe(cells, UNLIMITED, judge(Coach(), pack(cells), UNLIMITED, "L"))
    assert fault["cells"] == list(cells)
    assert fault["why"]["code"] == "sure_lock"


def test_a_set_position_is_reviewed_from_its_own_board():
    assert review(Record("classic", 1, "L", start=TRAP))["faults"][0]["cells"] == list(TRAP)


def test_a_game_with_its_own_tiles_is_reviewed_on_them():
    record = Record("classic", 0, "UL", start=TRAP, tiles=((12, 4), (7, 2)))
    assert review(record)["grades"][0] == "b"
    assert review(record)["danger"][1] == danger(pack(replay(record.first(1)).cells), DANGER_MOVES)
