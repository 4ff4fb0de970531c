"""A review is stored in pieces, and works back from the run's last move."""

import pytest

from background import batched_work
from coach import tasks
from coach.analysis import pieces
from coach.analysis.review import review
from games import log
from games.models import Review, ReviewPiece
from tests.helpers import play_out, start


@pytest.fixture
def asked(member, monkeypatch):
    """A review of a run that is long, by these sizes. Each turn does one piece."""
    monkeypatch.setattr(batched_work, "TURN_SECONDS", 3600)
    monkeypatch.setattr(pieces, "PIECE_MOVES", 5)
    monkeypatch.setattr(pieces, "ENDING_MOVES", 10)
    return Review.objects.create(run=play_out(start(member)))


def take_turns(asked, count):
    for _ in range(count):
        tasks.review(asked.pk)
    asked.refresh_from_db()


def test_the_ending_is_what_the_whole_review_will_say_of_the_last_moves(asked):
    take_turns(asked, 2)
    whole = review(log.record_of(asked.run))
    assert asked.report is None
    assert asked.ending["grades"] == whole["grades"][-10:]
    assert asked.ending["faults"] == [fault for fault in whole["faults"] if fault["move"] > asked.run.move_count - 10]


@pytest.mark.parametrize(("turns", "moves"), [(3, 10), (4, 20), (6, 20), (8, 40)])
def test_the_ending_grows_by_doubling(asked, turns, moves):
    take_turns(asked, turns)
    assert len(asked.ending["grades"]) == moves


def test_progress_is_the_share_of_moves_reviewed(asked):
    take_turns(asked, 3)
    assert asked.percent_done == 1500 // asked.run.move_count


def test_only_the_first_turn_reads_the_log(asked, monkeypatch):
    take_turns(asked, 1)
    monkeypatch.setattr(log, "actions_of", pytest.fail)
    take_turns(asked, asked.run.move_count // 5)
    assert len(asked.report["grades"]) == asked.run.move_count


def test_a_finished_review_keeps_only_its_report(asked):
    take_turns(asked, asked.run.move_count // 5 + 1)
    assert asked.ending is None
    assert not ReviewPiece.objects.exists()


def test_of_two_workers_on_one_piece_only_the_first_goes_on(asked, monkeypatch):
    take_turns(asked, 1)
    notes_for_one_turn = pieces._notes_for_one_turn

    def overtaken(*arguments):
        monkeypatch.setattr(pieces, "_notes_for_one_turn", notes_for_one_turn)
        assert pieces.review_next_piece(asked) == asked.run.move_count - 10
        return notes_for_one_turn(*arguments)

    monkeypatch.setattr(pieces, "_notes_for_one_turn", overtaken)
    assert pieces.review_next_piece(asked) == 0


def test_a_review_whose_worker_died_before_the_report_is_finished_by_the_next(asked, monkeypatch):
    with monkeypatch.context() as dying:
        dying.setattr(pieces, "_close", lambda *arguments, **outcome: None)
        take_turns(asked, asked.run.move_count // 5 + 1)
    take_turns(asked, 1)
    assert len(asked.report["grades"]) == asked.run.move_count
