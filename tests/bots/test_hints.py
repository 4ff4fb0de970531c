import pytest

from coach.analysis.hints import CannotHint, hint
from coach.analysis.study import study
from coach.positions.orientations import ORIENTATIONS, orientation_of, standard_form
from coach.study import turned
from games.bots.coach import Coach
from games.bots.packed import WAYS, pack
from tests.bots import reference
from tests.bots.boards import EVERY_TILE, TRAP, board


def test_a_hint_avoids_a_lock_and_gives_every_open_moves_figure():
    advice = hint(list(TRAP))
    assert (advice["best"], advice["measure"], set(advice["options"])) == ("U", "lock", {"L", "U"})
    assert advice["options"]["L"]["figure"] == 100
    assert advice["options"]["L"]["loses_nothing"] is False


def test_where_nothing_can_go_wrong_the_hint_is_the_coachs_own_move():
    advice = hint(cells := board(". . . .  . . . .  2 . 4 .  32 16 8 2"))
    assert advice["best"] == WAYS[Coach().choose(pack(cells))]
    assert all(option["loses_nothing"] for option in advice["options"].values())


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_a_hint_gives_the_study_boards_move_and_risks_however_the_board_is_turned(orientation):
    cells = orientation.turn(board("4 32 16 2  . 2 64 4  16 32 16 2  4 8 2 16"))
    advice, studied = hint(cells), turned(study(standard_form(cells)), orientation_of(cells))
    assert advice["options"] == studied["options"]
    assert advice["best"] == studied["best"]


def test_a_sprints_last_hint_counts_the_points_of_the_move_alone():
    advice = hint(cells := board(". . . .  2 . . .  2 . . .  64 64 4 8"), 1)
    points = {way: after.points for way, after in reference.slides(cells).items()}
    assert {way: option["figure"] for way, option in advice["options"].items()} == points
    assert points[advice["best"]] == 128


@pytest.mark.parametrize(
    ("cells", "moves_left", "code"),
    [
        ((2,) + (0,) * 24, None, "size"),
        (EVERY_TILE, None, "tiles"),
        ((2, 4, 2, 4, 4, 2, 4, 2) * 2, None, "over"),
        (TRAP, 0, "over"),
    ],
)
def test_a_board_without_a_hint_says_why(cells, moves_left, code):
    with pytest.raises(CannotHint) as refusal:
        hint(cells, moves_left)
    assert refusal.value.code == code


@pytest.mark.parametrize("large", ["65536 32768", "32768 32768"])
def test_a_board_of_the_largest_tiles_gets_a_figure_for_each_open_move(large):
    cells = board(large + " 16 8  4 2 . .  . . . .  . . . .")
    assert set(hint(cells)["options"]) == set(reference.slides(cells))
