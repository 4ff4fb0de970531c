"""The verdict as the server draws and stores it, and the habits in Statistics."""

import json
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template import Context, Template

from coach.course.lessons import LESSONS
from coach.models import RunVerdict
from coach.verdicts.texts import HABIT_NAMES
from games.kinds import Kind
from games.models import Run
from profiles.habits import habits_of
from tests.habits.games import game_with, lose
from tests.helpers import act, arrange, finish, legal_moves, markup, play_out, start

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}
SENTENCE = f"Your biggest tile was in a corner for {game_with('corner')['verdict']['figure']}% of your moves."


def drawn(run, player, options=""):
    template = Template("{% load verdicts %}{% verdict_card run " + options + " %}")
    return template.render(Context({"run": run, "player": player})).strip()


def test_a_locked_board_shows_its_verdict(signed_in, member):
    page = markup(signed_in.get(lose(member).get_absolute_url()))
    assert page.count(SENTENCE) == 1
    assert '<a href="/learn/1/">Lesson 1: A home corner</a>' in page


def test_a_locked_board_stores_no_verdict_since_undo_may_change_it(signed_in, member):
    signed_in.get(lose(member).get_absolute_url())
    assert not RunVerdict.objects.exists()


@pytest.mark.parametrize("mode", ["sprint", "daily"])
def test_a_result_shows_its_verdict_before_its_main_action(signed_in, member, mode):
    page = signed_in.get(lose(member, mode).get_absolute_url()).text
    result = page[page.index('id="result"') :]
    assert result.index(SENTENCE) < result.index("<button")


def test_ending_a_run_judges_nothing(signed_in, member):
    run = lose(member)
    signed_in.post(
        f"/games/{run.pk}/moves/", {"revision": run.revision, "moves": "", "finish": 1, "result": 1}, headers=HTMX
    )
    assert not Run.objects.open().exists()
    assert not RunVerdict.objects.exists()


def test_an_ended_run_is_judged_once(member, django_assert_num_queries):
    first = drawn(run := lose(member, "sprint"), member)
    with django_assert_num_queries(1):
        assert drawn(run, member) == first


def test_a_run_in_play_costs_no_query(member, django_assert_num_queries):
    run = start(member)
    with django_assert_num_queries(0):
        assert drawn(run, member) == ""


def test_undone_moves_are_not_judged(member):
    game = game_with("corner")
    run = start(member, seed=game["seed"])
    act(run, legal_moves(run, 30) + "Z" * 30 + game["moves"])
    assert SENTENCE in drawn(run, member)


def test_another_player_sees_no_verdict(member, rival):
    assert drawn(lose(member, "daily"), rival) == ""


def test_another_player_cannot_ask_for_the_card(signed_in, rival):
    assert signed_in.get(f"/games/{lose(rival, 'daily').pk}/verdict/").status_code == 404


def test_a_practice_run_gets_no_verdict(member):
    run = lose(member)
    run.kind = Kind.PRACTICE
    assert drawn(run, member) == ""


def test_another_size_gets_no_verdict(member):
    assert drawn(play_out(start(member, "mini")), member) == ""


def test_a_sprint_that_used_all_its_moves_was_not_lost(member):
    assert drawn(arrange(lose(member, "sprint"), move_count=300), member) == ""


def test_a_log_that_does_not_replay_gets_no_verdict(member):
    run = lose(member, "sprint")
    run.seed += 1
    assert drawn(run, member) == ""


def test_the_card_can_leave_out_its_board(member):
    run = lose(member)
    assert "data-lit" in drawn(run, member)
    assert "data-lit" not in drawn(run, member, "with_board=False")


def test_the_card_can_be_asked_for(signed_in, member):
    assert SENTENCE in signed_in.get(f"/games/{lose(member).pk}/verdict/").text


def test_there_is_no_card_for_a_run_in_play(signed_in, member):
    assert signed_in.get(f"/games/{start(member).pk}/verdict/").status_code == 204


def test_a_stored_verdict_is_in_the_data_download(signed_in, member):
    drawn(lose(member, "sprint"), member)
    [row] = json.loads(b"".join(signed_in.get("/settings/data.json").streaming_content))["verdicts"]
    assert row["verdict"]["lesson"] == 1


def test_statistics_has_no_habits_before_a_game_long_enough(signed_in, member):
    play_out(start(member, "mini"))
    assert 'id="habits"' not in signed_in.get("/stats/").text


def test_statistics_asks_for_games_that_are_not_judged_yet(signed_in, member):
    lose(member, "sprint")
    assert 'hx-get="/stats/habits/"' in signed_in.get("/stats/").text


def test_statistics_judges_a_few_games_a_request_until_all_are_done(signed_in, member):
    for _ in range(6):
        lose(member, "sprint")
    assert "hx-get" in signed_in.get("/stats/habits/", headers=HTMX).text
    assert RunVerdict.objects.count() == 5
    assert "hx-get" not in signed_in.get("/stats/habits/", headers=HTMX).text


def test_each_habit_is_charted_oldest_game_first(signed_in, member):
    for finding in ("corner", "room"):
        finish(lose(member, finding=finding))
    assert signed_in.get("/stats/habits/", follow=True).text.count("in the oldest game") == 7
    shares = [game_with(finding)["verdict"]["habits"]["corner"] for finding in ("corner", "room")]
    assert habits_of(member).habits[0].percents == [100 * share for share in shares]


def test_statistics_counts_only_the_moves_where_a_habit_mattered(signed_in, member):
    finish(lose(member))
    signed_in.get("/stats/habits/")
    shown = {trend.name: trend.latest_mean for trend in habits_of(member).habits}
    assert game_with("corner")["verdict"]["habits"]["chain"] > 0.95
    assert shown[HABIT_NAMES["chain"]] < 80


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=lambda lesson: str(lesson.number))
def test_the_browsers_card_has_each_lessons_title(lesson):
    assert f'gettext("{lesson.title}")' in Path(finders.find("js/play/verdict-card.js")).read_text()
