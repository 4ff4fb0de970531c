"""Reading games shared from andstatus/game2048."""

import json

import pytest

from games.engine import RecordError
from games.formats import PartlyRead, read_text
from tests.formats.samples import andstatus_objects, as_andstatus, boards, joined, place, played
from tests.helpers import board

GAME = played(most=20, start=board(". 2 . ."))
OBJECTS = andstatus_objects(GAME)  # The header, one tile, and then a move and a tile in turn.
FIFTH = OBJECTS[10]
NO_SLIDE = andstatus_objects(played(most=1, start=board("2 . . . / . . . . / . . . . / 4 . . .")))


@pytest.mark.parametrize("between", ["", "\n", "\r\n\r\n"])
def test_a_game_that_opens_with_one_tile_has_its_own_boards(between):
    assert boards(read_text(joined(OBJECTS, between)).record) == boards(GAME)


@pytest.mark.parametrize("mode", ["mini", "classic", "relaxed", "large", "huge"])
def test_each_size_gets_the_mode_of_that_size(mode):
    record = played(mode=mode, most=5)
    assert read_text(as_andstatus(record)).record.mode == mode


def test_another_size_is_refused_by_name():
    with pytest.raises(RecordError, match="7×7 board"):
        read_text(joined([{"finalBoard": {"pieces": [0] * 49}}]))


def test_the_score_comes_from_the_moves():
    assert read_text(joined(OBJECTS)).state.score > OBJECTS[0]["finalBoard"]["score"]


@pytest.mark.parametrize("number", [int, float])
def test_the_seconds_so_far_become_the_time_before_each_move(number):
    turns = [turn | {"seconds": number(turn["seconds"])} for turn in OBJECTS[1:]]
    assert read_text(joined([OBJECTS[0], *turns])).record.times == (1000,) * 20


def test_the_first_version_lists_its_turns_in_the_header():
    older = json.dumps({**OBJECTS[0], "playersMoves": OBJECTS[1:]})
    older = older.replace('"ply"', '"moveEnum"').replace('"move"', '"moveName"').replace('"player"', '"playerEnum"')
    assert read_text(older) == read_text(joined(OBJECTS))


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ([], "cut short at move 5"),
        ([FIFTH], "cut short at move 5"),
        ([FIFTH, FIFTH], "Move 5 is illegal: no new tile follows it"),
        ([place(0, 2)], "Before move 5, a tile appears"),
        ([{**FIFTH, "moves": [{"move": "merge"}] * 9}], "Move 5 is illegal: it merges a tile twice"),
        ([{"player": "composer", "ply": "load", "moves": []}], "At move 5 the game loads a whole position"),
        ([FIFTH, place(16, 2)], "Move 5 is damaged"),
        ([FIFTH, place(0, 8)], "Move 5 is damaged"),
        ([{"ply": "sideways"}], "Move 5 is damaged"),
        ([7], "Move 5 is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_turn_is_named_and_what_came_before_is_offered(rest, cause):
    with pytest.raises(PartlyRead, match=cause) as caught:
        read_text(joined(OBJECTS[:10] + rest))
    assert boards(caught.value.game.record) == boards(GAME)[:5]


def test_a_file_cut_inside_a_turn_names_the_move():
    with pytest.raises(PartlyRead, match="cut short at move 20"):
        read_text(joined(OBJECTS)[:-9])


def test_a_move_that_slides_nothing_is_refused():
    with pytest.raises(RecordError, match="Move 1 is illegal: it slides no tile"):
        read_text(joined([*NO_SLIDE[:3], {"player": "user", "ply": "left", "moves": []}, place(5, 2)]))


def test_a_game_that_ends_on_another_board_than_it_states_is_refused():
    with pytest.raises(PartlyRead, match="After move 20, the board is not the last position"):
        read_text(joined([{"finalBoard": {"pieces": [1] + [0] * 15}}, *OBJECTS[1:]]))


@pytest.mark.parametrize("text", [joined(OBJECTS)[:40], joined(OBJECTS[:1])])
def test_a_file_cut_before_its_first_move_offers_nothing(text):
    with pytest.raises(RecordError, match="cut short") as caught:
        read_text(text)
    assert not isinstance(caught.value, PartlyRead)
