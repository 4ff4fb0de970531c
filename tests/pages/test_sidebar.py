"""The wings beside the board on a wide screen."""

import pytest

from accounts.models import Player
from tests.dailies.days import finish_days, on_day
from tests.helpers import act, finish, make_member, markup, start


def test_it_shows_the_nearest_trophy_the_weeks_dailies_and_the_streak(signed_in, member):
    finish_days(member, 1, 4, 7, 8)
    with on_day(9):
        act(start(member, cells="2 2 . .", score=980), "L")
        answer = signed_in.get("/beside/?mode=classic")
    assert answer.context["cabinet"].nearest.trophy.name == "On the scoreboard"
    assert [day.date.day for day in answer.context["week"] if day.finished] == [4, 7, 8]
    for words in ("984 / 1,000", "Streak: 2 days", "Sunday: finished", "Monday: not finished", "Play today’s"):
        assert words in markup(answer)


def test_it_lists_the_players_own_last_six_runs_newest_first(signed_in, member):
    for score in range(1, 8):
        finish(start(member, cells="2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 2", score=score))
    finish(start(make_member("other"), "daily", score=99))
    assert [run.score for run in signed_in.get("/beside/").context["recent"]] == [7, 6, 5, 4, 3, 2]


@pytest.mark.parametrize(("mode", "offered"), [("relaxed", True), ("mini", False), ("", False), ("nonsense", False)])
def test_a_trophy_is_held_out_only_to_a_run_that_can_earn_it(signed_in, mode, offered):
    assert ("Next trophy" in signed_in.get("/beside/", {"mode": mode}).text) is offered


def test_looking_stores_no_player(client, db):
    assert "No streak yet" in client.get("/beside/?mode=classic").text
    assert not Player.objects.exists()
