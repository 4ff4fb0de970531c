"""The life of a run, through the flow."""

import pytest
from django.db import IntegrityError, transaction

from games import log
from games.engine import MODES
from games.errors import NeedsConfirming, Refused
from games.models import Run
from play import flow
from rankings.records import bests_of, totals_of
from tests.helpers import LAST_MOVE, act, finish, insert_run, legal_moves, play_out, start

NO_BESTS = dict.fromkeys(["classic", "classic_assisted", "relaxed", "relaxed_assisted", "sprint", "daily"])


@pytest.mark.both_databases
def test_each_mode_keeps_its_own_open_run(guest):
    started = {start(guest, mode) for mode in MODES}
    assert set(guest.runs.open()) == started
    with pytest.raises(IntegrityError), transaction.atomic():
        insert_run(guest, MODES["classic"], 1)


@pytest.mark.parametrize(
    ("moves", "status", "counted"), [(0, "discarded", 0), (9, "discarded", 1), (10, "abandoned", 1)]
)
def test_new_game_discards_a_run_of_under_ten_moves_and_abandons_a_longer_one(guest, moves, status, counted):
    run = start(guest, seed=7)
    act(run, legal_moves(run, moves))
    start(guest)
    run.refresh_from_db()
    assert run.status == status
    assert bests_of(guest)["classic"] == (run.score if status == "abandoned" else None)
    assert totals_of(guest)[4] == {"started": counted, "finished": 0, "merges": run.merges}


def test_abandoning_needs_a_confirmation(guest):
    run = start(guest)
    act(run, legal_moves(run, 10))
    with pytest.raises(NeedsConfirming):
        flow.start(guest.pk, MODES["classic"], confirmed=False)
    assert guest.runs.get().is_open


def test_new_game_on_a_locked_board_finishes_the_run_unasked(guest):
    act(run := start(guest, cells=LAST_MOVE, move_count=500), "L")
    flow.start(guest.pk, MODES["classic"], confirmed=False)
    assert Run.objects.get(pk=run.pk).status == "finished"


def test_a_sprint_move_that_changes_nothing_brings_no_tile_and_costs_no_move(guest):
    run = start(guest, "sprint", cells="2 4 . .")
    act(run, "LU")
    assert (sum(run.cells), run.moves_left, run.revision) == (6, 300, 0)


def test_a_sprint_finishes_at_move_300_and_ignores_what_follows(guest):
    run = start(guest, "sprint", cells="2 4 . .", move_count=298)
    act(run, "RLRLRL")
    assert (run.status, run.move_count, run.revision) == ("finished", 300, 2)


@pytest.mark.parametrize("mode", ["classic", "relaxed", "sprint"])
def test_a_run_with_moves_left_cannot_be_finished(guest, mode):
    with pytest.raises(Refused, match="no move is left"):
        finish(start(guest, mode))


def test_a_merge_and_undo_ten_times_changes_nothing_but_the_mark(guest):
    run = start(guest, cells="2 2 . .")
    before, boards = run.state, set()
    for _ in range(10):
        act(run, "L")
        boards.add(run.state)
        act(run, "Z")
    assert run.state == before
    assert len(boards) == 1
    assert run.assisted is True
    assert run.revision == 20
    assert totals_of(guest)[4] == {"started": 1, "finished": 0, "merges": 0}
    assert (run.peak_tile, run.peak_score, run.peak_pairs, run.peak_move) == (4, 4, 1, 4)


@pytest.mark.parametrize("batch", [1, 7, 60])
def test_undo_goes_back_fifty_moves_and_no_further(guest, batch):
    run = start(guest, "relaxed")
    act(run, legal_moves(run, 5))
    act(run, legal_moves(run, 5))
    fifty_ago, moves = run.state, legal_moves(run, 50)
    for first in range(0, 50, batch):
        act(run, moves[first : first + batch])
    act(run, "Z" * 50)
    assert run.state == fifty_ago
    with pytest.raises(Refused, match="nothing to undo"):
        act(run, "Z")


@pytest.mark.parametrize("mode", ["sprint", "daily"])
def test_a_batch_with_a_forbidden_undo_is_refused_whole(guest, mode):
    run = start(guest, mode)
    with pytest.raises(Refused, match="has no Undo"):
        act(run, legal_moves(run, 3) + "Z")
    assert guest.runs.get().revision == 0


def test_a_locked_board_can_be_undone_until_the_run_is_finished(guest):
    run = start(guest, cells=LAST_MOVE)
    act(run, "L")
    assert run.locked is True
    assert run.is_open is True
    act(run, "Z")
    act(run, "L")
    finish(run)
    with pytest.raises(Refused, match="has ended"):
        act(run, "Z")
    assert bests_of(guest) == {**NO_BESTS, "classic_assisted": 2048}


def test_with_undo_hidden_a_locked_run_finishes_by_itself(guest):
    guest.hide_undo = True
    guest.save()
    act(run := start(guest, cells=LAST_MOVE), "L")
    assert run.status == "finished"


def test_only_the_first_2048_of_a_run_is_its_goal(guest):
    run = start(guest, cells="1024 1024 . .")
    assert act(run, "L").reached_goal is True
    assert act(run, "ZL").reached_goal is False


def test_a_sprint_has_no_goal(guest):
    assert not act(start(guest, "sprint", cells="1024 1024 . ."), "L").reached_goal


def test_points_on_five_by_five_change_no_other_best_and_a_best_never_falls(guest):
    for score in (5000, 40):
        start(guest, "relaxed", score=score, move_count=400)
    start(guest, "relaxed")
    assert bests_of(guest) == {**NO_BESTS, "relaxed": 5000}


def test_tiles_and_scores_have_no_32_bit_ceiling(guest):
    act(run := start(guest, "relaxed", cells=f"{2**40} {2**40} . . ."), "L")
    assert run.top_tile == run.score == run.best_move == 2**41


@pytest.mark.parametrize("tail_length", [64, 1000])
def test_a_run_is_found_by_its_first_moves_whether_or_not_they_are_in_a_chunk(guest, monkeypatch, tail_length):
    monkeypatch.setattr(log, "TAIL_LENGTH", tail_length)
    moves = legal_moves(run := start(guest, "relaxed"), 100)
    act(run, moves[:70])
    act(run, moves[70:])
    assert guest.runs.filter(log.begins_with(moves[:64])).get() == run
    assert not guest.runs.filter(log.begins_with(moves[70:])).exists()


def test_the_log_is_kept_in_chunks_and_gives_the_record(guest, monkeypatch):
    monkeypatch.setattr(log, "TAIL_LENGTH", 64)
    run = start(guest, "relaxed")
    moves = legal_moves(run, 200)
    for first in range(0, 200, 10):
        act(run, moves[first : first + 10] + "Z" + moves[first + 9])
    assert (log.record_of(run).moves, len(log.actions_of(run)), run.chunks.count()) == (moves, 240, 3)


def test_a_batch_is_applied_once_however_long_ago_it_came(guest):
    run = start(guest, "relaxed")
    moves = legal_moves(run, 200)
    for index, direction in enumerate(moves):
        act(run, direction, batch=f"batch {index}")
    for index in (0, 63, 64, 199):
        assert flow.act(guest.pk, run.pk, index, moves[index], f"batch {index}").run.revision == 200
    with pytest.raises(Refused, match="stale"):
        flow.act(guest.pk, run.pk, 5, "L", "another")


def test_the_batch_that_ended_a_run_can_be_retried(guest):
    run = start(guest, "sprint", cells=LAST_MOVE)
    for _ in range(2):
        assert flow.act(guest.pk, run.pk, 0, "L", "last").run.status == "finished"
    assert totals_of(guest)[4]["finished"] == 1


def test_try_from_here_is_practice_that_displaces_nothing_and_counts_for_nothing(guest):
    source, saved = play_out(start(guest, seed=7)), start(guest)
    before = totals_of(guest), bests_of(guest), guest.awards.count()
    practice = flow.try_from(guest.pk, source.pk, 40).run
    assert (practice.seed, log.record_of(practice).moves) == (7, log.record_of(source).moves[:40])
    play_out(practice, "LDRU")
    assert (totals_of(guest), bests_of(guest), guest.awards.count()) == before
    assert guest.runs.open().get() == saved
