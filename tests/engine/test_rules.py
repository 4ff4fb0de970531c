import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import DIRECTIONS, State, is_locked, move, slide
from games.themes import label
from tests.helpers import board

OUTSIDE = Path(__file__).parents[3] / "shared/outside/gym-2048-moves.csv"
tiles = st.sampled_from([0, 0, 2, 2, 4, 8, 16, 2**17, 2**40])
boards = st.sampled_from([9, 16, 25, 36, 64]).flatmap(lambda squares: st.tuples(*[tiles] * squares))
directions = st.sampled_from(DIRECTIONS)


@pytest.mark.parametrize(
    ("before", "after", "points", "pairs"),
    [
        ("2 2 2 2", "4 4 . .", 8, 2),
        ("2 2 4 .", "4 4 . .", 4, 1),
        ("8 8 16 .", "16 16 . .", 16, 1),
        ("2 . 2 2", "4 2 . .", 4, 1),
        ("2 4 2 4", "2 4 2 4", 0, 0),
        ("131072 131072 . . .", "262144 . . . .", 262144, 1),
    ],
)
def test_left_packs_a_row_and_merges_each_tile_at_most_once(before, after, points, pairs):
    assert slide(board(before), "L") == (board(after), points, pairs)


def test_a_full_board_whose_only_pair_is_vertical_is_not_locked():
    assert not is_locked(board("2 4 2 4 / 4 2 4 2 / 2 4 8 4 / 4 2 8 2"))
    assert is_locked(board("2 4 2 4 / 4 2 4 2 / 2 4 8 4 / 4 2 16 2"))


def test_a_direction_that_changes_nothing_is_not_a_move():
    assert move(State(board("2 4 . .")), 1, "L") is None


@pytest.mark.parametrize(("cells", "direction"), [((2,) * 10, "L"), ((2,) * 16, "X")])
def test_a_slide_says_what_is_wrong_with_its_input(cells, direction):
    with pytest.raises(ValueError, match="3×3 to 8×8 and one of U, D, L, R"):
        slide(cells, direction)


@given(boards, directions)
def test_a_slide_keeps_the_sum_and_frees_a_square_for_each_pair(cells, direction):
    after = slide(cells, direction)
    assert sum(after.cells) == sum(cells)
    assert after.cells.count(0) == cells.count(0) + after.pairs


def clockwise(cells):
    size = int(len(cells) ** 0.5)
    return tuple(cells[(size - 1 - column) * size + row] for row in range(size) for column in range(size))


@given(boards, directions)
def test_the_four_directions_agree_under_rotation(cells, direction):
    turned = "URDLU"["URDL".index(direction) + 1]
    plain = slide(cells, direction)
    assert slide(clockwise(cells), turned) == plain._replace(cells=clockwise(plain.cells))


@pytest.mark.skipif(not OUTSIDE.exists(), reason="the other project's moves are not part of this repository")
def test_all_848_moves_recorded_by_another_project_agree():
    rows = [[int(float(field)) for field in row] for row in list(csv.reader(OUTSIDE.read_text().splitlines()))[1:]]
    assert len(rows) == 848
    for row in rows:
        slid = slide(tuple(row[:16]), "URDL"[row[16]])
        differences = [pair for pair in zip(slid.cells, row[18:34], strict=True) if pair[0] != pair[1]]
        assert slid.points == row[17]
        assert differences in ([(0, 2)], [(0, 4)])


@pytest.mark.parametrize(
    ("value", "cards", "karakusa"),
    [
        (2, "2", "一"),
        (2048, "Q", "穣"),
        (16384, "JK", "正"),
        (262144, "JK×16", "阿僧祇"),
        (2**22, "JK×256", "無量大数×2"),
    ],
)
def test_every_tile_has_a_label_in_every_theme(value, cards, karakusa):
    assert [label(theme, value) for theme in ("numbers", "cards", "karakusa")] == [str(value), cards, karakusa]
