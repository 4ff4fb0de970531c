"""The list of a player's runs on the statistics page."""

from tests.clubs.helpers import attempt, challenge_of, ended_on, scored
from tests.helpers import start


def history(client, query):
    response = client.get(f"/stats/?{query}", headers={"HX-Request": "true"})
    assert response.status_code == 200
    return response.text


def test_the_history_leaves_out_discarded_runs(signed_in, member):
    start(member, "relaxed", score=5555, move_count=9)
    start(member, "relaxed", score=7777, move_count=10)
    start(member, "relaxed")
    page = history(signed_in, "")
    assert "7,777" in page
    assert "5,555" not in page


def test_htmx_gets_the_history_without_the_page_around_it(signed_in):
    assert "<html" not in history(signed_in, "")


def test_the_history_is_paged(signed_in, member):
    for score in range(1000, 1017):
        start(member, score=score, move_count=10)
    assert "?mode=classic&amp;kind=&amp;page=2" in history(signed_in, "mode=Classic")
    assert "1,000" in history(signed_in, "mode=classic&page=2")


def test_the_history_is_filtered(signed_in, member):
    start(member, "relaxed", score=7777, move_count=10)
    start(member, "relaxed")
    assert "7,777" in history(signed_in, "")
    assert "7,777" not in history(signed_in, "mode=classic")
    assert "No run to show" in history(signed_in, "kind=assisted")


def test_the_history_refuses_an_unknown_mode(signed_in):
    response = signed_in.get("/stats/?mode=blitz", headers={"HX-Request": "true"})
    assert response.status_code == 400
    assert "cannot be filtered by that mode" in response.text


def test_a_player_of_challenges_alone_is_shown_where_their_runs_are(signed_in, member, rival):
    ended_on(attempt(member, challenge_of(scored(rival, "sprint", 100))), 12)
    page = history(signed_in, "")
    assert "kind=challenge" in page
    assert "kind=room" not in page
    assert "No run to show" not in page
