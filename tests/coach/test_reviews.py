"""The review on the replay page, the result and the statistics."""

import pytest

from coach.reports.texts import reason_text
from games import log
from games.engine import Record, replay
from games.models import Review
from play import flow
from tests.coach.reports import FAULTS, first_release, report_on, reviewed
from tests.helpers import markup, play_out, start, work


def replay_of(client, run, query=""):
    return client.get(f"/games/{run.pk}/replay/{query}")


def test_every_fault_has_its_two_figures_and_its_reason(signed_in, member):
    page = replay_of(signed_in, reviewed(member, FAULTS[:4])).text
    for fault in FAULTS[:4]:
        played, better = (round(fault["figures"][name]) for name in ("played", "better"))
        assert f"Locks within 100 moves: {played}% against {better}%." in page
        assert reason_text(fault) in page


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
        "The tiles were kind",
        "<dd>+120</dd>",
        "<dd>−25</dd>",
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
def test_a_result_on_4_by_4_offers_its_review(signed_in, member, mode, offered):
    run = play_out(start(member, mode))
    assert (f'action="/games/{run.pk}/review/new/"' in signed_in.get(run.get_absolute_url()).text) == offered


def test_the_statistics_chart_the_accuracy_of_all_but_practice(signed_in, member):
    assert "accuracy-heading" not in signed_in.get("/stats/").text
    reviewed(member, accuracy=45)
    run = reviewed(member, accuracy=70)
    reviewed(member, accuracy=99, run=play_out(flow.try_from(member.pk, run.pk, 5).run))
    response = signed_in.get("/stats/")
    assert response.context["accuracy"].dots == [(0, 91.7), (320, 50)]
    assert "<dd>70.0%</dd>" in markup(response) and "<dd>57.5%</dd>" in markup(response)
