import json

import pytest

from coach.habits import CORNERS, HABITS, Advice, kept_moves, slip, suggest
from coach.habits.corners import MIRRORS
from games.engine import DIRECTIONS, slide
from tests.habits.vectors import PATH, answers
from tests.helpers import board

VECTORS = json.loads(PATH.read_text())
LOCKED = board("2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 2")
ALONE_AT_HOME = board(". . . . / . . . . / . 2 . . / 64 4 . .")


def test_a_pupil_who_knows_nothing_keeps_every_open_move():
    assert kept_moves(ALONE_AT_HOME, lessons=0) == "LRU"


def test_the_first_lesson_keeps_the_top_tile_at_home():
    assert kept_moves(ALONE_AT_HOME, lessons=1) == "L"


def test_the_first_lesson_avoids_up():
    assert kept_moves(board(". . . . / . 64 . . / . . . . / . . . ."), lessons=1) == "DLR"


def test_up_is_better_than_losing_the_corner():
    assert kept_moves(board("2 . . . / 4 . . . / 8 2 . . / 64 4 . ."), lessons=1) == "U"


def test_the_second_lesson_leaves_the_most_room():
    cells = board(". . . . / . . . 4 / . 2 2 . / 64 32 16 8")
    assert suggest(cells, lessons=2) == Advice("L", "room", [9, 10])


def test_the_third_lesson_lines_up_a_pair_for_the_next_move():
    cells = board(". . . . / . . . . / . 8 . . / 64 32 16 8")
    assert suggest(cells, lessons=3) == Advice("R", "pairs", [9, 15])


def test_the_fourth_lesson_extends_the_chain():
    cells = board(". . . . / . . . . / . 16 . . / 256 128 64 32")
    assert suggest(cells, lessons=4) == Advice("R", "chain", [9, 12, 13, 14, 15])


def test_the_fourth_lesson_avoids_a_zigzag():
    assert suggest(board(". . . . / . . . . / . 8 2 . / 512 4 256 128"), lessons=4).habit == "zigzag"


def test_the_fifth_lesson_avoids_a_move_after_which_the_next_tile_could_end_the_game():
    cells = board("4 8 16 . / 16 32 64 8 / 32 64 128 4 / 512 256 32 2")
    assert slip(cells, "R") == Advice("U", "danger", [0])


def test_a_locked_board_has_no_suggestion():
    assert suggest(LOCKED) is None


def test_leaving_the_corner_is_a_slip():
    assert slip(ALONE_AT_HOME, "R") == Advice("L", "corner", [12])


def test_breaking_the_chain_is_a_slip():
    cells = board(". . . . / . . . . / 2 . . 16 / 256 128 64 32")
    assert slip(cells, "L") == Advice("R", "chain", [11, 12, 13, 14, 15])


def test_failing_to_extend_the_chain_is_no_slip():
    assert slip(board(". . . . / . . . . / . 16 . . / 256 128 64 32"), "L") is None


def test_nothing_is_a_slip_while_the_tiles_are_small():
    assert slip(board(". . . . / . . . . / . 2 . . / 8 4 . ."), "R") is None


def test_a_move_that_changes_nothing_is_no_slip():
    assert slip(ALONE_AT_HOME, "D") is None


def test_a_habit_that_is_not_known_yet_cannot_be_broken():
    assert slip(board(". . . . / . . . . / 2 . . 16 / 256 128 64 32"), "L", lessons=3) is None


@pytest.mark.parametrize("corner", MIRRORS)
def test_a_mirrored_move_slides_the_mirrored_board(corner):
    mirror, cells = MIRRORS[corner], tuple(VECTORS[10]["cells"])
    for direction in DIRECTIONS:
        real = slide(cells, mirror.directions[direction]).cells
        assert slide(mirror.board(cells), direction).cells == mirror.board(real)


def test_a_suggestion_is_never_a_slip():
    for row in VECTORS:
        assert not row["suggest"] or row["suggest"]["direction"] not in row["slips"]


def test_the_vectors_cover_every_habit_and_corner():
    assert {row["suggest"]["habit"] for row in VECTORS if row["suggest"]} == {*HABITS, None}
    assert {row["corner"] for row in VECTORS} == set(CORNERS)


def test_the_habits_give_the_known_answers():
    for row in VECTORS:
        assert answers(tuple(row["cells"]), row["corner"], row["lessons"]) == row
