"""Any tab may send any stretch of a run, and no move is thrown away."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import log
from games.engine import replay
from games.models import Run
from rankings.records import bests_of, totals_of
from tests.helpers import LAST_MOVE, act, finish, legal_moves, start, vectors, work
from tests.play.journal import send, told
from trophies.models import Trophy

LONG = vectors("long-classic")


@pytest.fixture(autouse=True)
def _short_tail(monkeypatch):
    """So that short games have chunks."""
    monkeypatch.setattr(log, "TAIL_LENGTH", 64)


@pytest.fixture
def run(member):
    return start(member, seed=LONG["seed"])


def actions(run_id):
    return log.actions_of(Run.objects.get(pk=run_id))


def another_way(run, count):
    """Real moves from the run's board that part from the long game at once."""
    taken = LONG["moves"][run.move_count]
    return legal_moves(run, count, "UDLR".replace(taken, "") + taken)


def test_overlapping_stretches_are_applied_once_in_whatever_order_they_repeat(signed_in, run):
    moves = LONG["moves"][:200]

    @settings(max_examples=60)
    @given(st.integers(0, 200), st.integers(0, 90))
    def overlap(first, count):
        before = len(actions(run.pk))
        first = min(first, before)
        assert send(signed_in, run.pk, first, stretch := moves[first : first + count]).status_code == 200
        assert actions(run.pk) == moves[: max(before, first + len(stretch))]

    overlap()
    assert Run.objects.count() == 1
    assert len(actions(run.pk)) > log.TAIL_LENGTH


def test_the_line_that_arrives_second_is_kept_as_practice_with_its_undos(signed_in, member, run):
    act(run, shared := LONG["moves"][:70] + "ZZ" + LONG["moves"][68:70])
    mine = another_way(run, 6)
    act(run, LONG["moves"][70:80])
    totals = totals_of(member)
    for part in (mine[:2], mine[:2], mine):  # A retry, then a tab that has more of it.
        response = send(signed_in, run.pk, 60, shared[60:] + part)
    assert (response.status_code, told(response)["revision"]) == (409, 84)
    assert "kept as a practice run" in told(response, "refusal")
    kept = member.runs.practice().get()
    assert (told(response, "kept")["id"], kept.origin, kept.origin_move) == (str(kept.pk), run, 70)
    assert (log.actions_of(kept), kept.state) == (shared + mine, replay(log.record_of(kept)))
    assert send(signed_in, kept.pk, kept.revision, "Z" * 20).status_code == 200
    assert (actions(run.pk), totals_of(member)) == (shared + LONG["moves"][70:80], totals)


def test_moves_on_a_run_that_has_ended_are_kept_as_practice(signed_in, member, run):
    act(run, LONG["moves"][:12])
    start(member)
    response = send(signed_in, run.pk, 12, LONG["moves"][12:20])
    assert (response.status_code, told(response)["status"]) == (409, "abandoned")
    assert actions(told(response, "kept")["id"]) == LONG["moves"][:20]


def test_a_long_shared_history_is_replayed_by_a_worker_while_the_page_waits(signed_in, member, run, monkeypatch):
    monkeypatch.setattr(log, "QUICK_REPLAY", 20)
    act(run, LONG["moves"][:30])
    mine = another_way(run, 5)
    act(run, LONG["moves"][30])
    assert [send(signed_in, run.pk, 30, mine).status_code for _ in range(2)] == [425, 425]
    work()
    assert actions(told(send(signed_in, run.pk, 30, mine), "kept")["id"]) == LONG["moves"][:30] + mine


def test_a_finish_sent_twice_ends_the_run_once(signed_in, member):
    run = start(member, cells=LAST_MOVE)
    assert [told(send(signed_in, run.pk, 0, "L", finish=1))["status"] for _ in range(2)] == ["finished"] * 2
    assert (bests_of(member)["classic"], totals_of(member)[4]["finished"]) == (2048, 1)


def test_the_retry_of_a_finish_whose_answer_was_lost_announces_its_trophy(signed_in, member):
    Trophy.objects.create(name="Curtain call", measure="finished", threshold=1)
    act(run := start(member, cells=LAST_MOVE), "L")
    first, retry = (send(signed_in, run.pk, 1, "", finish=1) for _ in range(2))
    assert "Curtain" in first.text
    assert "Curtain" in retry.text
    signed_in.post("/trophies/read/", {"trophy": [award.trophy_id for award in member.awards.all()]})
    assert "Curtain" not in signed_in.get("/help/").text


def test_a_finish_ends_nothing_that_another_device_has_played_on(signed_in, member):
    daily = start(member, "daily")
    act(daily, moves := legal_moves(daily, 5))
    response = send(signed_in, daily.pk, 0, moves[:3], finish=1)
    assert told(response)["open"] is True
    assert "was not ended" in told(response, "refusal")


def test_a_page_that_still_shows_undo_keeps_its_rules_when_undo_is_hidden_elsewhere(signed_in, member):
    run = start(member, cells=LAST_MOVE)
    member.hide_undo = True
    member.save()
    assert told(send(signed_in, run.pk, 0, "LZL"))["open"]


def test_the_losing_line_of_a_daily_opens_only_once_that_daily_is_recorded(signed_in, member):
    daily = start(member, "daily")
    first, second = legal_moves(daily, 4, "LRUD"), legal_moves(daily, 4, "UDLR")
    act(daily, first)
    kept = told(send(signed_in, daily.pk, 0, second), "kept")["id"]
    assert "opens once your try at" in signed_in.get(f"/games/{kept}/", follow=True).text
    finish(daily)
    assert signed_in.get(f"/games/{kept}/").status_code == 200


def test_moves_from_a_revision_that_the_server_never_had_are_refused_with_the_cause(signed_in, run):
    response = send(signed_in, run.pk, 40, "L")
    assert response.status_code == 422
    assert "no longer has the moves" in response.json()["refused"]


def test_one_players_journal_is_never_saved_to_another(signed_in, run, guest):
    assert send(signed_in, run.pk, 0, LONG["moves"][0], owner=guest.pk).status_code == 401
    assert signed_in.post("/settings/switch/", {"owner": guest.pk, "theme": "cards"}).status_code == 401
    assert signed_in.post("/kit/", {"owner": guest.pk}).status_code == 401
    assert actions(run.pk) == ""


def test_a_trophy_earned_by_a_closing_page_is_announced_on_the_next(signed_in, member):
    assert send(signed_in, start(member, cells="16 16 . .").pk, 0, "L", parting=1).status_code == 204
    assert "Trophy earned" in signed_in.get("/help/").text
