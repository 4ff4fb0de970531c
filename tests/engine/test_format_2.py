"""Records that begin from a set position, or bring their own tiles."""

import pytest

from games.engine import IllegalMove, Record, State, move, replay, states
from games.formats import read_text

START = (0, 0, 0, 0, 0, 0, 2, 2, 8)
SET_POSITION = Record("mini", 7, "LU", START)
ELSEWHERE = Record("mini", 0, "LU", START, ((0, 2), (8, 4)), (120, None))


def test_a_set_position_draws_from_the_seeds_list_with_no_score():
    assert list(states(SET_POSITION))[:2] == [State(START), move(State(START), 7, "L")]


def test_a_game_played_elsewhere_gets_its_own_tiles():
    assert replay(ELSEWHERE)[:3] == ((2, 8, 0, 4, 0, 0, 0, 0, 4), 4, 2)


def test_a_game_played_elsewhere_can_be_taken_up_from_any_state():
    whole = list(states(ELSEWHERE))
    assert list(states(ELSEWHERE, whole[1])) == whole[1:]


def test_a_tile_on_a_taken_square_is_illegal():
    with pytest.raises(IllegalMove, match="Move 1 is illegal: its new tile lands on a square that is taken"):
        replay(Record("mini", 0, "L", START, ((6, 2),)))


def test_the_first_moves_keep_their_tiles_and_times():
    assert ELSEWHERE.first(1) == Record("mini", 0, "L", START, ((0, 2),), (120,))


@pytest.mark.parametrize("record", [SET_POSITION, ELSEWHERE, ELSEWHERE.first(0)])
def test_a_record_with_a_start_is_format_2_and_reads_back(record):
    assert record.as_json()["format"] == 2
    assert read_text(record.as_text()).record == record


def test_any_other_record_stays_format_1():
    assert Record("classic", 7, "L").as_json() == {"format": 1, "mode": "classic", "seed": 7, "moves": "L"}
