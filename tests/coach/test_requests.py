"""Reviews and yardsticks, from the request to the page."""

import pytest

from games import log
from games.engine import Record, replay
from games.models import BotScores, Review
from play import flow
from profiles import guest_merge
from tests.dailies.days import at, on_day
from tests.helpers import act, finish, legal_moves, play_out, start, work


def ask(client, run):
    return client.post(f"/games/{run.pk}/review/new/", headers={"HX-Request": "true"})


def test_a_review_waits_with_a_progress_bar_and_then_joins_the_replay_page(signed_in, member):
    run = play_out(start(member, seed=7))
    assert "<progress" in ask(signed_in, run).text
    work("Reviews")
    report, page = Review.objects.get().report, signed_in.get(f"/games/{run.pk}/replay/").text
    assert len(report["grades"]) == run.move_count and report["turning_points"]
    assert f"{report['accuracy']:.1f}%" in page
    assert "Show the better way" in page


@pytest.mark.parametrize("route", ["replay/", "review/", "bots/par/"])
def test_a_run_in_play_gets_no_advice(signed_in, member, route):
    act(run := start(member, "sprint"), legal_moves(run, 20))
    assert signed_in.get(f"/games/{run.pk}/{route}").status_code == ask(signed_in, run).status_code == 403
    signed_in.post(f"/games/{run.pk}/try/", {"move_count": 5})
    assert member.runs.count() == 1


def test_only_4x4_runs_are_reviewed(signed_in, member):
    assert "4×4 runs only" in ask(signed_in, play_out(start(member, "relaxed"), "UDLR")).text


def test_reviews_are_limited_in_number(signed_in, member, settings):
    first, second = play_out(start(member)), play_out(start(member))
    settings.REVIEWS_PER_DAY = 1
    assert [ask(signed_in, run).status_code for run in (first, first, second)] == [200, 200, 429]


def test_reviews_are_limited_in_length(signed_in, member, settings):
    settings.REVIEW_MOVE_LIMIT = 20
    assert "1 to 20 moves" in ask(signed_in, play_out(start(member))).text


@pytest.mark.parametrize(
    ("mode", "limit", "cause"), [("relaxed", 9999, "4×4 runs only"), ("classic", 20, "1 to 20 moves")]
)
def test_the_replay_of_a_run_that_cannot_be_reviewed_opens_and_says_why(
    signed_in, member, settings, mode, limit, cause
):
    settings.REVIEW_MOVE_LIMIT = limit
    run = play_out(start(member, mode), "UDLR")
    assert cause in signed_in.get(f"/games/{run.pk}/replay/").text


def test_a_review_that_failed_says_so_on_the_replay_page(signed_in, member):
    Review.objects.create(run=(run := play_out(start(member))), failure="The coach could not read this run.")
    assert "could not read" in signed_in.get(f"/games/{run.pk}/replay/").text


def test_a_guests_daily_cannot_be_reviewed_while_the_account_can_still_record_it(signed_in, member, guest):
    act(further := start(member, "daily"), legal_moves(further, 30))
    act(rehearsal := start(guest, "daily"), legal_moves(rehearsal, 20))
    guest_merge.adopt(guest.pk, member.user)
    assert "still have your try" in ask(signed_in, rehearsal).text


def test_a_sprints_result_shows_the_ladder_and_each_line_can_be_watched(signed_in, member):
    run = play_out(start(member, "sprint", seed=7))
    assert "The bots are playing" in signed_in.get(run.get_absolute_url()).text
    work("Seeds for the bots")
    rungs = signed_in.get(f"/games/{run.pk}/ladder/").context["rungs"]
    assert rungs[0]["bot"] == "par"
    assert len(rungs) == 8
    assert {"bot": "", "score": run.score} in rungs
    for line in BotScores.objects.get().lines:
        record = signed_in.get(f"/games/{run.pk}/bots/{line['bot']}/").context["record"]
        assert replay(Record("sprint", 7, record["moves"])).score == line["score"]


def test_practising_a_missed_daily_shows_no_bots_moves_while_it_can_still_rank(client, member):
    with on_day(4):
        client.force_login(member.user)
        finish(run := flow.practise(member.pk, 3).run)
        BotScores.objects.create(seed=run.seed, lines=[{"bot": "par", "score": 0, "moves": ""}])
        assert client.get(f"/games/{run.pk}/bots/par/").status_code == 403
    with at("2026-11-05 12:00"):
        assert client.get(f"/games/{run.pk}/bots/par/").status_code == 200


def test_the_bots_page_shows_the_commands_tables_and_the_tips_link_to_it(db, client):
    response = client.get("/help/bots/")
    assert response.text.count("<table") == len(response.context["figures"]["tables"]) > 0
    assert "/help/bots/" in client.get("/help/").text


@pytest.mark.parametrize("move_count", [0, 30, 50, 51, 90])
def test_try_from_here_has_the_position_the_log_and_the_undos_of_the_original(member, move_count):
    source = play_out(start(member, seed=7))
    moves = log.record_of(source).moves
    run = flow.try_from(member.pk, source.pk, move_count).run
    assert (run.state, log.actions_of(run)) == (replay(Record("classic", 7, moves[:move_count])), moves[:move_count])
    assert run.origin == source
    assert run.would_be_abandoned is False
    act(run, "Z" * min(move_count, 50))
    assert run.state == replay(Record("classic", 7, moves[: max(move_count - 50, 0)]))
