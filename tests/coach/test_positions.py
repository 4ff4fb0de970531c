"""A position's code and orientations, and reading one as people type it."""

import random

import pytest

from coach.positions.codes import TILES, BadPosition, code_of, read_code
from coach.positions.orientations import ORIENTATIONS, orientation_of, standard_form
from coach.positions.reading import read_position
from games.engine import DIRECTIONS, slide
from tests.helpers import board

CELLS = board(". . 2 . / . 2 4 . / 8 16 32 64 / 65536 16384 2048 1024")
CODE = "001001203456geba"
ROWS = [[0, 0, 2, 0], [0, 2, 4, 0], [8, 16, 32, 64], [65536, 16384, 2048, 1024]]


def test_a_code_has_one_exponent_a_square():
    assert code_of(CELLS) == CODE
    assert read_code(CODE) == CELLS


@pytest.mark.parametrize(
    "text",
    [
        f"  {CODE.upper()}\r\n",
        f'"{CODE}"',
        "0010 0120 3456 geba",
        "0010/0120/3456/geba",
        f"https://2048verse.com/p/{CODE}",
        f"look at 2048verse.com/p/{CODE}/?ref=chat",
        f"https://example.org/study/{CODE}/",
        "0 0 2 0\r\n0 2 4 0\r\n8 16 32 64\r\n65536 16384 2048 1024\r\n",
        ". . 2 . / . 2 4 . / 8 16 32 64 / 64k 16K 2k 1k",
        "- - 2 -; _ 2 4 x; 8 16 32 64; 65,536 16,384 2,048 1,024",
        "..2.\n. 2 4 .\n\n8 16 32 64\n65k 16384 2048 1024",
        "0,0,2,0,0,2,4,0,8,16,32,64,65536,16384,2048,1024",
        "\t\t2\t\n\t2\t4\t\n8\t16\t32\t64\n65536\t16384\t2048\t1024",
        "+--+--+\n|  |  | 2 |  |\n|---|---|\n|  | 2 | 4 |  |\n| 8 | 16 | 32 | 64 |\n| 65536 | 16384 | 2048 | 1024 |",
        "０　０　２　０\n０　２　４　０\n８、１６、３２、６４\n65536 16384 2048 1024",
        str(ROWS),
    ],
)
def test_a_position_is_read_as_people_type_it(text):
    assert read_position(text) == CELLS


def test_a_row_of_dashes_is_four_empty_squares():
    assert read_position("- - - -\n--- --- --- ---\n- - - -\n2 2 - -") == board(". . . . / . . . . / . . . . / 2 2 . .")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CODE[:-1], "This one has 15"),
        ("https://2048verse.com/p/001012123", "This one has 9"),
        ("https://2048verse.com/4x4", "holds no position"),
        ("h" + CODE[1:], "Row 1, column 1 has 131,072. The largest"),
        ("0 0 2 0 / 0 2 6 0 / 8 16 32 64 / 0 0 0 0", "Row 2, column 3 has 6, which is not a tile"),
        ("1 0 2 0 / 0 2 4 0 / 8 16 32 64 / 0 0 0 0", "has 1, which is not a tile"),
        ("0 0 2 0 / 0 2 4 / 8 16 32 64 2 / 0 0 0 0", "Row 2 needs 4 squares, and has 3"),
        ("2 4 8 / 0 0 0 / 0 0 0", "this has 9"),
        ("8192 4096 2048 1024", "this has 4"),
        ("2 4 two 8", "“two” is not a tile"),
        ("2 " * 600, "too long"),
        (" 4x4-1_¾û0¾û1" + "0Ò3" * 400, "a whole game"),
        ('{"format": 1, "mode": "classic", "seed": 7, "moves": "DL"}', "a whole game"),
        ('{"note":"","finalBoard":{"pieces":[0,1', "a whole game"),
    ],
)
def test_an_impossible_position_says_what_is_wrong(text, cause):
    with pytest.raises(BadPosition, match=cause):
        read_position(text)


def test_any_text_is_read_or_refused_with_a_cause():
    rng, read = random.Random(1), 0
    for _ in range(1000):
        letters = list(str(ROWS))
        letters[rng.randrange(len(letters))] = rng.choice("0248k.,/|\n\t -²٣é\0İ")
        try:
            assert set(read_position("".join(letters))) <= {0, *TILES}
            read += 1
        except BadPosition as error:
            assert str(error).endswith(".")
    assert read


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_a_turned_move_on_a_turned_board_gives_the_turned_result(orientation):
    for way in DIRECTIONS:
        assert slide(orientation.turn(CELLS), orientation.way(way)).cells == orientation.turn(slide(CELLS, way).cells)


def test_all_eight_orientations_share_one_standard_form():
    boards = {orientation.turn(CELLS) for orientation in ORIENTATIONS}
    assert len(boards) == 8
    assert {orientation_of(cells).turn(standard_form(CELLS)) for cells in boards} == boards
