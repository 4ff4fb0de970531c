"""Which tiles a fault's reason lights."""

import pytest

from coach.reports.lit_squares import lit_squares
from tests.coach.reports import FAULTS
from tests.helpers import board


def lit(drawing, played, better, code, **said):
    return lit_squares(
        {"cells": board(drawing), "played": played, "better": better, "why": {"code": code, "params": said}}
    )


def test_a_tile_that_leaves_its_corner_is_warned_of():
    assert lit("256 4 2 . / 8 . . .", "R", "D", "corner", tile=256) == ([], [0])


def test_a_missed_merge_lights_the_tiles_that_would_merge():
    assert lit("64 . 64 2 / 8 4 . .", "D", "L", "merge").good == [0, 2]


def test_a_missed_pair_lights_the_tiles_that_make_its_two_halves():
    assert lit("16 16 2 . / 32 4 . .", "D", "L", "pair", tile=32).good == [0, 1, 4]


def test_a_tile_in_the_making_lights_its_parts_and_not_its_like():
    assert lit("128 64 32 16 / 2 4 . 16", "D", "L", "merge_ahead", tile=128).good == [1, 2, 3, 7]


def test_a_reason_that_names_no_tile_lights_the_pair_that_the_better_move_lines_up():
    assert lit("2 4 8 . / 16 32 64 8", "D", "R", "lock_soon").good == [2, 7]


@pytest.mark.parametrize("fault", FAULTS[:8])
def test_a_real_fault_lights_only_tiles(fault):
    good, bad = lit_squares(fault)
    assert good + bad
    assert 0 not in [fault["cells"][square] for square in good + bad]
