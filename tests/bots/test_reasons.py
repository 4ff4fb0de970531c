"""Each reason is true of both boards that it speaks of."""

from itertools import islice, permutations
from random import Random

import pytest

from coach.analysis.faults import describe
from coach.analysis.grading import Verdict, judge
from coach.analysis.reasons import CHECKS, _MovePair, despite, in_english, why
from coach.reports.reason_texts import ENGLISH, _against_a_tip, _reasons
from games.bots.coach import UNLIMITED, Coach
from games.bots.packed import pack
from tests.bots import claims, reference
from tests.bots.boards import TRAP, board
from tests.unfinished import KNOWN

# By code: a board, the move played and the better one.
REASONS = {
    "sure_lock": (". 2 4 2  16 8 2 8  2 16 4 32  32 256 16 4", "U", "L"),
    "lock_next": ("16 8 2 2  32 16 8 4  4 32 16 8  64 4 64 2", "L", "R"),
    "lock_soon": ("2 128 4 8  2 32 16 2  4 16 64 32  256 2 4 16", "D", "U"),
    "corner": ("2 4 64 2  4 256 8 8  32 64 32 .  512 8 . 2", "R", "D"),
    "home": (". 1024 2 .  2 128 16 2  32 512 32 64  4 256 16 8", "R", "L"),
    "edge": ("1024 512 32 16  128 256 16 8  4 4 2 .  2 . . .", "D", "L"),
    "evicted": (". 2 . 4  4 8 4 .  8 32 8 .  64 2 16 16", "L", "D"),
    "no_choice": ("2 2 4 4  . 512 32 16  . 8 128 8  2 4 1024 .", "L", "D"),
    "merge": ("16 1024 2 64  16 128 16 4  512 32 2 .  2 256 16 2", "R", "U"),
    "chain": ("4 16 32 16  64 1024 64 8  16 128 32 .  4 2 2 .", "L", "D"),
    "pair": ("2 128 4 8  32 8 8 2  4 16 64 32  256 2 4 16", "R", "L"),
    "pairs": ("16 1024 4 .  128 512 16 .  8 64 32 2  8 8 2 .", "L", "D"),
    "merge_ahead": ("2 8 16 2  4 16 8 2  2 16 128 32  32 4 8 2", "U", "D"),
    "merge_later": ("16 256 16 .  8 128 64 2  64 8 512 .  16 4 . 2", "D", "L"),
    "room": ("16 2 . 2  128 64 2 .  16 512 32 8  8 256 8 2", "D", "L"),
    "room_ahead": (". 16 4 2  4 4 16 64  4 128 4 2  16 8 2 16", "R", "D"),
    "walled_in": ("4 . . .  256 2 2 .  128 512 16 .  16 4 1024 2", "R", "U"),
}
AGAINST_A_TIP = {
    "against_corner": ("1024 8 2 2  16 128 64 8  2 64 16 16  8 2 8 4", "L", "R"),
    "against_edge": ("16 8 2 2  32 16 8 4  64 32 16 2  512 2 64 4", "L", "R"),
    "against_chain": ("2 . 8 2  4 128 16 4  32 64 32 16  256 16 8 2", "U", "L"),
    "against_room": ("16 2 16 8  4 4 256 128  2 32 64 4  . 8 2 1024", "R", "D"),
}


def holds(code, cells, said):
    slides = reference.slides(cells)
    return getattr(claims, code)(cells, slides[said["played"]].cells, slides[said["better"]].cells, said)


def crowded_board(dice):
    """Few values, so that merges and pairs are common, and often a large tile in a corner."""
    values = [2**rank for rank in range(1, dice.randint(5, 8))]
    cells = [dice.choice(values) for _ in range(16)]
    for square in dice.sample(range(16), dice.randint(0, 3)):
        cells[square] = 0
    if dice.random() < 0.5:
        cells[dice.choice(claims.CORNERS)] = values[-1] * dice.choice([1, 2])
    return tuple(cells)


def cases_of(code):
    """Seeded boards and moves for which the reason would be given, were it the first one tried."""
    dice = Random(code)
    while True:
        cells = crowded_board(dice)
        for played, better in permutations(reference.slides(cells), 2):
            if (facts := CHECKS[code](_MovePair(cells, played, better, UNLIMITED))) is not None:
                yield cells, {"played": played, "better": better, **facts}


def test_every_kind_of_reason_has_a_check():
    assert {*REASONS, "playouts"} == set(_reasons(1, ENGLISH))
    assert set(AGAINST_A_TIP) == set(_against_a_tip(ENGLISH))


@pytest.mark.parametrize("code", REASONS)
def test_a_reason_is_true_of_the_board_and_is_not_given_the_other_way_round(code):
    drawing, played, better = REASONS[code]
    found = why(cells := board(drawing), Verdict(played, better), UNLIMITED)
    assert found["code"] == code
    assert holds(code, cells, found["params"])
    assert why(cells, Verdict(better, played), UNLIMITED)["code"] != code
    verdict = Verdict(played, better)
    assert in_english(why(cells, verdict, UNLIMITED), despite(cells, verdict, UNLIMITED)).endswith(".")


@pytest.mark.parametrize("code", REASONS)
def test_a_reason_is_true_of_both_boards_wherever_it_is_found(code):
    """The reasons for going against a tip are four of these, with the moves the other way round."""
    slow = {"evicted": 15, "lock_soon": 20, "merge_ahead": 8, "merge_later": 2, "no_choice": 30, "room_ahead": 3}
    cases = islice(cases_of(code), slow.get(code, 200))
    assert [(cells, said) for cells, said in cases if not holds(code, cells, said)] == []


def test_a_move_that_merges_a_pair_is_not_said_to_leave_it_apart():
    cells = board("2 . 2 2  16 64 16 16  2 32 128 8  1024 8 16 2")
    assert why(cells, Verdict("R", "U"), UNLIMITED)["code"] != "pair"


@pytest.mark.parametrize("code", AGAINST_A_TIP)
def test_a_better_move_that_goes_against_a_tip_says_so_and_why(code):
    drawing, played, better = AGAINST_A_TIP[code]
    fault = describe(cells := board(drawing), UNLIMITED, judge(Coach(), pack(cells), UNLIMITED, played))
    said = fault["despite"]["params"]
    assert (fault["better"], fault["despite"]["code"]) == (better, code)
    assert holds(code.removeprefix("against_"), cells, said | {"played": better, "better": played})
    assert [said["played_locks"], said["better_locks"]] == pytest.approx(list(fault["figures"].values()), abs=0.6)
    assert "staying alive comes first" in fault["reason"]


def test_mirror_image_moves_give_no_reason():
    assert why(board(". . . .  . . . .  . 2 2 .  4 64 64 4"), Verdict("L", "R"), UNLIMITED)["code"] == "playouts"


def test_a_lock_after_a_sprints_last_move_is_no_reason():
    assert why(TRAP, Verdict("L", "U"), 2)["code"] == "sure_lock"
    assert why(TRAP, Verdict("L", "U"), 1)["code"] == "playouts"


def test_the_reason_codes_are_those_that_release_1_1_0_stored():
    assert set(KNOWN["reason_codes"]) <= CHECKS.keys()
