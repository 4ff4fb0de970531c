"""Hints: where they are given, and where never."""

import json

import pytest

from coach.models import Hint
from coach.tasks import find_hint
from games.engine import MODES
from games.models import TaskRetry
from play import flow
from profiles import deleting, export, guest_merge
from tests.helpers import act, arrange, insert_run, legal_moves, play_out, start, work

HTMX = {"HX-Request": "true"}


def url(run):
    return f"/games/{run.pk}/hint/"


def practise(player, mode="classic"):
    return flow.practise_mode(player.pk, MODES[mode]).run


def refusal(client, run):
    """The cause, once it is clear that no route gives a hint."""
    asked, looked = client.post(url(run), headers=HTMX), client.get(url(run))
    assert (asked.status_code, looked.status_code, Hint.objects.count()) == (403, 403, 0)
    assert url(run) not in client.get(run.get_absolute_url()).text
    return asked.text


@pytest.mark.bots
def test_a_practice_run_gets_a_hint_for_its_present_board_without_javascript(signed_in, member):
    run = arrange(practise(member), "2 4 8 16 / 32 64 128 256 / 4 8 16 32 / 64 128 256 .")
    assert f'action="{url(run)}"' in signed_in.get(run.get_absolute_url()).text
    assert 'http-equiv="refresh"' in signed_in.post(url(run), follow=True).text
    work("Hints")
    best, page = Hint.objects.get().advice["best"], signed_in.get(url(run)).text
    assert f"The coach would play { {'D': 'Down', 'R': 'Right'}[best] }." in page
    assert "Risk of game over" in page and 'http-equiv="refresh"' not in page


def test_asking_twice_asks_the_coach_once(signed_in, member):
    run = practise(member, "sprint")
    assert "thinking" in signed_in.post(url(run), headers=HTMX).text
    assert Hint.objects.get().moves_left == 300
    Hint.objects.update(advice={"best": "L", "measure": "points", "options": {"L": {"figure": 4500}}})
    assert "would play Left" in signed_in.post(url(run), headers=HTMX).text


def test_a_move_ends_the_hint(signed_in, member):
    run = practise(member, "sprint")
    signed_in.post(url(run), headers=HTMX)
    Hint.objects.update(advice={"best": "L", "measure": "points", "options": {"L": {"figure": 4500}}})
    act(run, legal_moves(run, 1))
    assert "would play" not in signed_in.get(url(run)).text
    assert "thinking" in signed_in.post(url(run), headers=HTMX).text
    assert Hint.objects.pending().get().cells == run.cells


def test_a_hint_that_was_given_up_stops_the_wait_and_can_be_asked_again(signed_in, member):
    signed_in.post(url(run := practise(member)))
    TaskRetry.objects.create(task=find_hint.name, key=str(run.pk), failed_at=run.created_at)
    assert "hx-get" not in signed_in.get(url(run), headers=HTMX).text
    assert "thinking" in signed_in.post(url(run), headers=HTMX).text


@pytest.mark.parametrize("mode", ["classic", "sprint", "daily"])
def test_a_recorded_run_gets_none(signed_in, member, mode):
    assert "practice runs only" in refusal(signed_in, start(member, mode))


def test_a_challenge_gets_none(signed_in, member):
    assert "practice runs only" in refusal(signed_in, insert_run(member, MODES["sprint"], 7, kind="challenge"))


def test_another_size_gets_none(signed_in, member):
    assert "4×4 boards only" in refusal(signed_in, practise(member, "relaxed"))


def test_practice_of_a_daily_that_can_still_be_recorded_gets_none(signed_in, member):
    daily = start(member, "daily")
    rehearsal = insert_run(member, MODES["daily"], daily.seed, kind="practice", puzzle=daily.puzzle)
    assert "still have your try" in refusal(signed_in, rehearsal)


def test_a_line_of_a_run_in_play_gets_no_hint_and_no_review_nor_does_practice_begun_from_it(signed_in, member):
    origin = start(member, "sprint")
    line = insert_run(member, MODES["sprint"], origin.seed, kind="practice", origin=origin)
    assert "still in play" in refusal(signed_in, line)
    assert "review/new" not in signed_in.get(play_out(line).get_absolute_url()).text
    assert signed_in.post(f"/games/{line.pk}/review/new/").status_code == 403
    assert "still in play" in refusal(signed_in, retry := flow.try_from(member.pk, line.pk, 5).run)
    play_out(origin)
    assert signed_in.post(url(retry), headers=HTMX).status_code == 200


def test_a_run_gets_no_review_while_a_challenge_on_its_tiles_is_in_play(signed_in, member):
    made = play_out(start(member, "sprint"))
    insert_run(member, MODES["sprint"], made.seed, kind="challenge", origin=made)
    assert "still in play" in signed_in.post(f"/games/{made.pk}/review/new/", headers=HTMX).text


def test_another_players_run_is_not_found(signed_in, guest):
    run = practise(guest)
    assert (signed_in.get(url(run)).status_code, signed_in.post(url(run)).status_code) == (404, 404)


def test_hints_are_limited(signed_in, member, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"hints": (1, 60)}
    assert [signed_in.post(url(practise(member)), headers=HTMX).status_code for _ in range(2)] == [200, 429]


def test_a_hint_follows_its_run_into_an_account_the_download_and_deletion(member, guest):
    run = practise(guest)
    Hint.objects.create(run=run, revision=0, cells=run.cells)
    guest_merge.adopt(guest.pk, member.user)
    assert json.loads("".join(export.export(member)))["hints"][0]["cells"] == run.cells
    deleting.delete(member.pk)
    assert not Hint.objects.exists()
