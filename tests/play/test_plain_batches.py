"""Batches that are saved with one read and one write, and all that must keep a batch off that path."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from games import log, moves
from games.models import Run
from games.times import Times
from play import flow
from play.sync import plain_batches
from play.sync.reconcile import Batch
from profiles import players
from rankings import records
from rankings.models import Best, Totals
from tests.helpers import LAST_MOVE, act, arrange, at_once, legal_moves, start, vectors
from tests.play import journal
from trophies.models import Award, Trophy

pytestmark = pytest.mark.both_databases


def under_way(player, mode="classic"):
    """A run that has had its first move, and whose next move left merges two 2s."""
    act(run := start(player, mode, cells="2 2 . ."), "L")
    return arrange(run, "2 2 . .")


def deliver(run, actions, **fields):
    return plain_batches.deliver(run.player_id, Batch(run.pk, run.revision, actions, **fields))


def stored(run):
    return Run.objects.values().get(pk=run.pk), list(Totals.objects.values())


def test_a_whole_game_leaves_the_same_records_as_a_rebuild_works_out(signed_in, member):
    record = vectors("long-classic")
    run = start(member, seed=record["seed"])
    for first in range(0, 1200, 40):
        assert journal.send(signed_in, run.pk, first, record["moves"][first : first + 40]).status_code == 200
    run.refresh_from_db()
    totals = list(Totals.objects.values())
    records.rebuild(member)
    assert list(Totals.objects.values()) == totals
    assert log.actions_of(run) == record["moves"][:1200]


def test_it_takes_one_read_and_on_postgresql_one_write(member):
    run = under_way(member)
    assert deliver(run, "L")  # This one compiles the queries.
    run.refresh_from_db()
    arrange(run, "2 2 . .")
    with CaptureQueriesContext(connection) as made:
        assert deliver(run, "L")
    statements = [query for query in made if "SAVEPOINT" not in query["sql"]]
    assert len(statements) == (2 if connection.vendor == "postgresql" else 4)


def test_none_of_its_statements_has_more_parameters_than_psycopg_caches(member):
    run, counts = under_way(member), []

    def count(execute, sql, parameters, *rest):
        counts.append(len(parameters or []))
        return execute(sql, parameters, *rest)

    with connection.execute_wrapper(count):
        assert deliver(run, "L")
    assert 0 < max(counts) <= 50


def test_its_answer_has_both_bests_of_the_mode(signed_in, member):
    for kind, score in [("classic", 900), ("classic_assisted", 1200), ("sprint", 50)]:
        Best.objects.create(player=member, kind=kind, score=score)
    run = under_way(member)
    assert journal.told(journal.send(signed_in, run.pk, run.revision, "L"))["bests"] == [900, 1200]


def test_an_undo_in_it_unranks_the_run(rival):
    run = under_way(rival)
    assert deliver(run, "LZ")
    assert Run.objects.get(pk=run.pk).unranked == "assisted"


def test_it_keeps_the_playing_time(member):
    run = under_way(member)
    assert deliver(run, "L", clock=Times(5000, {}))
    assert Run.objects.get(pk=run.pk).play_time == 5000


def test_a_practice_runs_moves_add_to_no_total(member):
    run = flow.practise_mode(member.pk, start(member).rules).run
    act(run, legal_moves(run, 1))
    assert deliver(run, legal_moves(run, 20))
    assert not Totals.objects.exists()


@pytest.mark.parametrize(
    ("measure", "threshold"), [("tile", 8), ("score", 16), ("pairs", 2), ("move", 12), ("merges", 3)]
)
@pytest.mark.parametrize("short_by", [0, 1])
def test_it_earns_a_trophy_exactly_when_it_reaches_it(member, measure, threshold, short_by):
    run = arrange(under_way(member), "2 2 4 4")
    Trophy.objects.update(active=False)
    trophy = Trophy.objects.create(name="Next", measure=measure, threshold=threshold + short_by)
    assert deliver(run, "L").outcome.trophies == ([] if short_by else [trophy])
    assert member.awards.count() == 1 - short_by


def test_a_batch_that_earns_a_trophy_is_counted_once(member):
    run = arrange(under_way(member), "16 16 . .")
    assert [trophy.name for trophy in deliver(run, "L").outcome.trophies] == ["A little seed"]
    assert Totals.objects.get().merges == 2
    assert Run.objects.get().revision == 2


def test_the_last_regular_trophy_brings_the_one_for_them_all(member):
    run = arrange(under_way(member), "16 16 . .")
    Trophy.objects.exclude(name="A little seed").update(regular=False)
    assert [trophy.name for trophy in deliver(run, "L").outcome.trophies] == ["A little seed", "A journey in numbers"]


def test_its_moves_are_not_saved_without_their_trophy(member, monkeypatch):
    run = arrange(under_way(member), "16 16 . .")
    before = stored(run)
    monkeypatch.setattr(Award.objects, "bulk_create", Mock(side_effect=OperationalError))
    with pytest.raises(OperationalError):
        deliver(run, "L")
    assert stored(run) == before


def test_a_trophy_for_merges_that_were_undone_within_the_batch_is_awarded(signed_in, member):
    run = under_way(member)
    Trophy.objects.create(name="Two merges", measure="merges", threshold=2)
    assert "Two merges" in journal.send(signed_in, run.pk, run.revision, "LZ").text


def test_the_move_that_ends_a_run_is_declined(member):
    Trophy.objects.update(active=False)
    assert deliver(arrange(under_way(member, "sprint"), LAST_MOVE), "L") is None


def test_an_expired_dailys_batch_is_declined(member):
    run = under_way(member, "daily")
    Run.objects.update(deadline=timezone.now() - timedelta(days=3))
    assert deliver(run, "L") is None


def test_a_batch_from_another_players_page_is_declined(member, guest):
    assert deliver(under_way(member), "L", owner=guest.pk) is None


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda run: act(run, "R"),
        lambda run: start(run.player),
        lambda run: players.delete_online_records(run.player_id),
        lambda run: Run.objects.update(player=Player.objects.create()),
        lambda run: Player.objects.update(queued_at=timezone.now()),
    ],
    ids=["moved", "replaced", "withdrawn", "handed over", "player deleted"],
)
def test_nothing_is_written_if_the_run_changes_between_the_read_and_the_write(rival, monkeypatch, meanwhile):
    run, apply, states = under_way(rival), moves.apply, []

    def interrupted(*arguments):
        monkeypatch.setattr(moves, "apply", apply)
        meanwhile(run)
        states.append(stored(run))
        return apply(*arguments)

    monkeypatch.setattr(moves, "apply", interrupted)
    assert deliver(run, "L") is None
    assert [stored(run)] == states


def test_of_eight_copies_sent_at_once_one_is_saved(transactional_db, member):
    run = under_way(member)
    deliveries = at_once(*[lambda: deliver(run, "L")] * 8)
    assert len(list(filter(None, deliveries))) == 1
    assert Totals.objects.get().merges == 2
