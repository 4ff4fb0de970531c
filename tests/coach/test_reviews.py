"""The review on the replay page, the result and the statistics."""

import re

import pytest

from coach.reports.texts import figures_text, sentence_of
from games import log
from games.engine import Record, replay
from games.models import Review
from play import flow
from tests.coach.reports import FAULTS, first_release, report_on, reviewed
from tests.helpers import markup, play_out, start, work


def replay_of(client, run, query=""):
    return client.get(f"/games/{run.pk}/replay/{query}")


def test_every_fault_has_its_two_figures_and_its_reason(signed_in, member):
    run = reviewed(member, FAULTS[:4])
    for number, fault in enumerate(FAULTS[:4], 1):
        page = replay_of(signed_in, run, f"?move={3 * number - 1}").text
        assert f'data-says="figures">{figures_text(fault)}<' in page
        assert f'data-says="reason">{sentence_of(fault["why"])}<' in page


def test_a_review_opens_on_its_costliest_turning_point(signed_in, member):
    run = play_out(start(member, seed=7))
    report = report_on(run, [fault | {"loss": loss} for fault, loss in zip(FAULTS, (20, 60, 30, 90), strict=False)])
    Review.objects.create(run=run, report=report | {"turning_points": report["faults"][:3]})
    response = replay_of(signed_in, run)
    assert response.context["state"].move_count == 5
    assert re.findall(r"/replay/\?move=(\d+)", response.text) == ["2", "5", "8"]


@pytest.fixture
def half_reviewed(member):
    run = play_out(start(member, seed=7))
    report = report_on(run)
    report["faults"] = [FAULTS[0] | {"move": run.move_count - 5}]
    ending = report | {key: report[key][-40:] for key in ("grades", "better", "risk")}
    Review.objects.create(run=run, ending=ending, percent_done=30)
    return run


def test_a_long_review_shows_its_ending_beside_its_progress(signed_in, half_reviewed):
    page = replay_of(signed_in, half_reviewed, f"?move={half_reviewed.move_count - 40}").text
    assert 'data-says="reason">The coach would play the same.' in page
    assert "The last 40 moves are ready" in page
    assert '<progress value="30"' in page


def test_a_long_review_opens_on_its_endings_costliest_move(signed_in, half_reviewed):
    assert replay_of(signed_in, half_reviewed).context["state"].move_count == half_reviewed.move_count - 6


def test_a_move_before_the_reviewed_ending_says_that_it_waits(signed_in, half_reviewed):
    remark = replay_of(signed_in, half_reviewed, f"?move={half_reviewed.move_count - 41}").context["remark"]
    assert remark == {"verdict": "The coach has not reached this move yet."}


@pytest.mark.parametrize(("shown", "whole"), [(0, True), (40, False)])
def test_a_poll_brings_the_whole_review_only_when_it_has_grown(signed_in, half_reviewed, shown, whole):
    response = signed_in.get(f"/games/{half_reviewed.pk}/review/?shown={shown}", headers={"HX-Request": "true"})
    assert ("data-remarks" in response.text) == whole
    assert ("HX-Retarget" in response) == whole


def test_the_review_button_still_leads_to_the_replay_when_the_days_reviews_are_used_up(signed_in, member, settings):
    settings.REVIEWS_PER_DAY = 0
    run = play_out(start(member, seed=7))
    page = signed_in.post(f"/games/{run.pk}/review/new/", {"or_watch": "yes"}, follow=True).text
    assert "Come back tomorrow" in page
    assert 'id="replay"' in page


def test_a_stored_likeness_to_a_bot_is_not_shown(signed_in, member):
    run = reviewed(member)
    assert Review.objects.get().report["like"] == "greedy"
    assert "Greedy" not in replay_of(signed_in, run).text + signed_in.get("/stats/").text


def test_a_sprints_review_does_not_ask_whether_it_was_luck(signed_in, member):
    run = play_out(start(member, seed=7))
    Review.objects.create(run=run, report=report_on(run) | {"measure": "points"})
    assert "Was it luck?" not in replay_of(signed_in, run).text


def test_the_review_splits_the_risk(signed_in, member):
    page = markup(replay_of(signed_in, reviewed(member)))
    for words in (
        "tiles were kind",
        "from your moves</dt><dd>100%</dd>",
        "from new tiles</dt><dd>0%</dd>",
        ">50%</text>",
        " 320,0 ",
    ):
        assert words in page


@pytest.mark.parametrize(("query", "move_count"), [("", 0), ("?move=", 0), ("?move=%2040", 40), ("?move=9999", None)])
def test_the_address_names_the_position(signed_in, member, query, move_count):
    run = reviewed(member)
    moves = log.record_of(run).moves[:move_count]
    assert replay_of(signed_in, run, query).context["state"] == replay(Record("classic", 7, moves))


def test_a_move_that_is_no_number_is_refused(signed_in, member):
    assert "must be a whole number" in replay_of(signed_in, reviewed(member), "?move=-1").text


def test_a_review_of_the_first_release_opens_and_is_redone_only_on_request(signed_in, member):
    run = play_out(start(member, seed=7))
    Review.objects.create(run=run, report=first_release(report_on(run, FAULTS[:2])))
    work("Reviews to make drills of")
    page = signed_in.post(f"/games/{run.pk}/review/new/", follow=True).text
    assert FAULTS[0]["reason"] in page and "Review again" in page and "Was it luck?" not in page
    assert (member.accuracies.get().percent, member.drills.count()) == (50, 0)

    assert "<progress" in signed_in.post(f"/games/{run.pk}/review/new/", {"again": "yes"}, follow=True).text
    Review.objects.pending().update(report=report_on(run, FAULTS[:2], accuracy=60))
    work("Reviews to make drills of")
    assert (member.accuracies.get().percent, member.drills.count()) == (60, 2)
    assert "60.0%" in signed_in.post(f"/games/{run.pk}/review/new/", {"again": "yes"}, follow=True).text


def test_an_old_review_stays_when_the_days_reviews_are_used_up(signed_in, member, settings):
    settings.REVIEWS_PER_DAY = 0
    run = play_out(start(member, seed=7))
    Review.objects.create(run=run, report=first_release(report_on(run)))
    assert signed_in.post(f"/games/{run.pk}/review/new/", {"again": "yes"}).status_code == 429
    assert Review.objects.get().report


@pytest.mark.parametrize(("mode", "offered"), [("classic", True), ("daily", True), ("mini", False)])
def test_a_result_has_one_button_for_its_review_or_else_its_replay(signed_in, member, mode, offered):
    run = play_out(start(member, mode))
    page = signed_in.get(run.get_absolute_url()).text
    assert (f'action="/games/{run.pk}/review/new/"' in page) == offered
    assert (f'href="/games/{run.pk}/replay/"' in page) != offered


def test_the_statistics_chart_the_accuracy_of_all_but_practice(signed_in, member):
    assert "accuracy-heading" not in signed_in.get("/stats/").text
    reviewed(member, accuracy=45)
    run = reviewed(member, accuracy=70)
    reviewed(member, accuracy=99, run=play_out(flow.try_from(member.pk, run.pk, 5).run))
    response = signed_in.get("/stats/")
    assert response.context["accuracy"].dots == [(0, 91.7), (320, 50)]
    assert "<dd>70.0%</dd>" in markup(response) and "<dd>57.5%</dd>" in markup(response)


def test_the_review_of_a_lost_game_leads_with_its_verdict(signed_in, member):
    page = replay_of(signed_in, reviewed(member)).text
    assert page.index('class="verdict-card"') < page.index('id="replay"')
