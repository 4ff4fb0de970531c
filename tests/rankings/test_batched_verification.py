"""A worker that is behind verifies several scores at once."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Run
from hosting.models import Check
from play import tasks
from rankings import board_reads, verification
from rankings.models import Board, Entry
from tests.helpers import make_member, play_out, start
from tests.rankings.helpers import list_score, listed
from trophies.models import Award

pytestmark = pytest.mark.both_databases


@pytest.fixture
def runs(db):
    """Finished in this order, by three players."""
    return [play_out(start(make_member(f"p{seed}", ranked=True), seed=seed)) for seed in range(3)]


def pending():
    return set(Entry.objects.pending().values_list("pk", flat=True))


def test_the_first_message_lists_every_score_that_waits(runs):
    tasks.verify(runs[0].pk)
    assert [score for *_, score in listed()] == sorted((run.score for run in runs), reverse=True)
    assert Check.objects.count() == 3


def test_ranks_and_the_boards_size_are_right_when_some_rows_are_replaced(runs):
    list_score(runs[0].player, 4)
    list_score(runs[1].player, 100_000)
    tasks.verify(runs[0].pk)
    ranks = [board_reads.own_rows(run.player, ["classic:all"])["classic:all"].rank for run in runs]
    assert ranks == ([2, 1, 3] if runs[0].score > runs[2].score else [3, 1, 2])
    assert Board.objects.get(key="classic:all").size == 3


def test_each_debut_names_its_own_run(runs):
    tasks.verify(runs[0].pk)
    debuts = Award.objects.filter(trophy__measure="ranked").values_list("player", "run")
    assert set(debuts) == {(run.player_id, run.pk) for run in runs}


def test_the_later_messages_cost_one_query(runs):
    tasks.verify(runs[0].pk)
    with CaptureQueriesContext(connection) as made:
        tasks.verify(runs[1].pk)
    assert len(made) == 1


def test_a_rejected_score_takes_no_other_with_it(runs):
    Run.objects.filter(pk=runs[1].pk).update(score=4)
    tasks.verify(runs[0].pk)
    assert {name for _, name, _ in listed()} == {"p0", "p2"}
    assert not Award.objects.filter(trophy__measure="ranked", player=runs[1].player).exists()


def test_a_players_second_score_waits_for_its_own_message(runs):
    second = play_out(start(runs[0].player, seed=9))
    tasks.verify(runs[0].pk)
    assert pending() == {second.pk}


def test_a_long_run_waits_for_its_own_message(runs):
    Run.objects.filter(pk=runs[1].pk).update(move_count=5000)
    tasks.verify(runs[0].pk)
    assert pending() == {runs[1].pk}


def test_an_entry_whose_replay_raises_fails_only_its_own_message(runs, monkeypatch):
    fault_in = verification.fault_in
    monkeypatch.setattr(verification, "fault_in", lambda entry: 1 / 0 if entry.pk == runs[1].pk else fault_in(entry))
    tasks.verify(runs[0].pk)
    with pytest.raises(ZeroDivisionError):
        tasks.verify(runs[1].pk)
    tasks.verify(runs[2].pk)
    assert pending() == {runs[1].pk}
