"""Slow work is done in short pieces, in turns between players, and behind verification and hints."""

import pytest
from django.db import transaction

from background import batched_work
from coach import hints, study
from coach import tasks as coach
from coach.reviews import asking
from coach.tasks import file_review, find_hint
from games import bot_scores, log
from games.models import Review, ReviewPiece, Run
from play import flow, tasks
from tests.helpers import board, play_out, start
from tests.server.queues import take, take_next


@pytest.fixture(autouse=True)
def _queue_at_once(db, monkeypatch):
    monkeypatch.setattr(transaction, "on_commit", lambda send: send())
    monkeypatch.setattr(log, "QUICK_REPLAY", 20)
    monkeypatch.setattr(batched_work, "TURN_SECONDS", 0)
    take("default"), take("coach")


def try_from_many_positions(player, count=10):
    source = play_out(start(player))
    take("default")
    return [flow.try_from(player.pk, source.pk, source.move_count - 1 - n).run for n in range(count)]


def ask_for_hint(player):
    return hints.ask(player.pk, flow.practise_mode(player.pk, start(player).rules).run.pk)


def test_a_verification_goes_ahead_of_anothers_long_practice_runs(member, rival):
    try_from_many_positions(member)
    run = play_out(start(rival))
    assert take_next("default") == (tasks.verify, [run.pk])


def test_a_players_first_slow_request_waits_for_only_one_of_anothers_ten(member, guest):
    source = play_out(start(guest))
    try_from_many_positions(member)
    run = flow.try_from(guest.pk, source.pk, 30).run
    assert take("default")[1] == (tasks.copy_moves, [run.pk])


def test_a_hint_goes_ahead_of_reviews_and_of_the_bots_games(member, guest):
    asking.request_review(play_out(start(member)))
    bot_scores.bot_scores_for(7)
    run = ask_for_hint(guest)
    assert take_next("coach") == (find_hint, [run.pk])


def test_a_studied_position_goes_ahead_of_reviews(member, guest):
    asking.request_review(play_out(start(member)))
    study.ask(guest, board("2 4 . ."), "192.0.2.1")
    assert take_next("coach")[0] == coach.study_position


def test_a_players_first_hint_waits_for_only_one_of_anothers_many(member, guest):
    for run in try_from_many_positions(member, 5):
        while Run.objects.pending().filter(pk=run.pk):
            tasks.copy_moves(run.pk)
        hints.ask(member.pk, run.pk)
    run = ask_for_hint(guest)
    assert take("coach")[1] == (find_hint, [run.pk])


def test_a_large_history_is_copied_in_pieces_and_ends_as_if_copied_at_once(member, monkeypatch):
    [run] = try_from_many_positions(member, 1)
    pieces = 0
    while message := take_next("default"):
        message[0](*message[1])
        pieces += 1
    assert pieces == -(-run.origin_move // 20)
    in_pieces = Run.objects.values("cells", "score", "revision", "undo_base", "undo_moves", "peak_tile", "queued_at")
    copied = in_pieces.get(pk=run.pk)
    Run.objects.filter(pk=run.pk).delete()
    monkeypatch.setattr(log, "QUICK_REPLAY", 5000)
    assert copied == in_pieces.get(pk=flow.try_from(member.pk, run.origin_id, run.origin_move).run.pk)


@pytest.mark.bots
def test_a_review_in_pieces_equals_one_made_at_once_even_if_its_message_is_doubled(member):
    from coach.analysis.review import review

    run = play_out(start(member))
    take("default")
    asking.request_review(run)
    coach.review(run.pk)
    assert ReviewPiece.objects.filter(moves_left__gt=0).exists()
    while message := take_next("coach"):
        message[0](*message[1])
    assert Review.objects.get().report == review(log.record_of(run))
    assert not ReviewPiece.objects.exists()
    assert (file_review, [run.pk]) in take("default")


@pytest.mark.bots
def test_a_long_review_that_shows_its_ending_goes_behind_the_same_players_short_one(member, monkeypatch):
    from coach.analysis import pieces

    monkeypatch.setattr(pieces, "ENDING_MOVES", 1)
    long, short = play_out(start(member)), play_out(start(member))
    asking.request_review(long)
    for _ in range(40):  # Enough turns to use up the player's priority, if they counted against it.
        coach.review(*take_next("coach")[1])
    asking.request_review(short)
    assert take_next("coach") == (coach.review, [short.pk])
