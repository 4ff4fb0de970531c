"""Practice that starts from a set position."""

import pytest

from games import branches, log
from games.engine import State, replay
from games.errors import Refused
from play import flow
from tests.helpers import act, board, legal_moves, play_out

POSITION = board("2 2 . / 8 16 32 / 64 128 256")


@pytest.fixture
def run(guest):
    return flow.practise_position(guest.pk, POSITION).run


def test_it_is_practice_in_the_mode_of_its_size_with_no_score(run):
    assert run.practice
    assert run.mode == "mini"
    assert run.state == State(POSITION)


def test_each_try_gets_new_tiles(run, guest):
    act(run, "L")
    assert flow.practise_position(guest.pk, POSITION).run.seed != run.seed


def test_a_goal_tile_that_it_began_with_is_not_celebrated(run, guest):
    assert not flow.act(guest.pk, run.pk, 0, "L").reached_goal


def test_a_goal_tile_that_it_makes_is_celebrated(guest):
    run = flow.practise_position(guest.pk, board("128 128 . / . . . / . . .")).run
    assert flow.act(guest.pk, run.pk, 0, "L").reached_goal


def test_its_record_replays_to_its_board(run):
    act(run, legal_moves(run, 3))
    assert replay(log.record_of(run)) == run.state


def test_try_from_here_keeps_the_position(run, guest):
    again = flow.try_from(guest.pk, play_out(run).pk, 1).run
    assert again.state == replay(log.record_of(run).first(1))
    assert log.record_of(again).start == POSITION


def test_moves_that_lost_a_sync_conflict_keep_the_position(run, guest):
    assert branches.draft(guest, run, 0, "L").state == State(POSITION)


@pytest.mark.parametrize("drawing", [". . .", "2 4 2 / 4 2 4 / 2 4 2"])
def test_a_position_with_no_move_is_refused(guest, drawing):
    with pytest.raises(Refused, match="no move to play"):
        flow.practise_position(guest.pk, board(drawing))
