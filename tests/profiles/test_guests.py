"""Guests: made by play, kept by play, and carried into accounts."""

from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.utils import timezone

from accounts.models import Player
from dailies.status import DailyStatus
from games.models import TrustedTime
from play import flow
from profiles import guest_merge
from rankings.records import bests_of, totals_of
from server import tasks
from tests.dailies.days import at, finish_days
from tests.helpers import PASSWORD, act, finish, legal_moves, make_member, play_out, start

pytestmark = pytest.mark.django_db


def become_guest(client):
    client.post("/play/relaxed/new/")
    return Player.objects.get(user=None)


def sign_in(client, **fields):
    return client.post("/accounts/login/", {"login": "ada", "password": PASSWORD, **fields})


def moved(run, count):
    act(run, legal_moves(run, count))
    return run


def test_looking_at_pages_stores_nothing(client):
    for path in "/ /play/classic/ /play/daily/ /trophies/ /rankings/ /stats/ /help/ /settings/ /dailies/".split():  # noqa: SIM905
        assert client.get(path).status_code == 200
    assert (Player.objects.count(), Session.objects.count()) == (0, 0)


def test_signing_up_keeps_all_that_the_guest_has(client):
    guest = become_guest(client)
    run = play_out(start(guest))
    client.post("/accounts/signup/", {"username": "grace", "password1": PASSWORD})
    me = client.get("/api/v1/me/").json()
    assert (me["username"], me["bests"]["classic"], Player.objects.get()) == ("grace", run.score, guest)


def test_signing_in_moves_runs_and_trophies_into_the_account_once(client, member):
    own = play_out(start(member, seed=1))
    guest = become_guest(client)
    brought = play_out(start(guest, seed=2))
    act(relaxed := start(guest, "relaxed", cells="512 512 . . ."), "L")
    for _ in range(2):
        sign_in(client)
        client.post("/accounts/logout/")
    assert totals_of(member)[4] == {"started": 2, "finished": 2, "merges": own.merges + brought.merges}
    assert bests_of(member)["classic"] == max(own.score, brought.score)
    assert member.awards.get(trophy__name="Halfway there").run == member.runs.open().get() == relaxed
    assert list(Player.objects.all()) == [member]


@pytest.mark.parametrize(("moves", "status"), [(3, "discarded"), (12, "abandoned")])
def test_where_both_have_an_open_run_the_shorter_ends_as_under_new_game(guest, member, moves, status):
    kept, brought = moved(start(member), 20), moved(start(guest), moves)
    guest_merge.adopt(guest.pk, member.user)
    assert (member.runs.open().get(), member.runs.get(pk=brought.pk).status) == (kept, status)


@pytest.mark.parametrize("ended", [True, False])
@pytest.mark.parametrize("practising", [True, False])
def test_where_the_account_has_a_run_of_the_puzzle_the_guests_becomes_practice(guest, member, ended, practising):
    finish(own := start(member, "daily"))
    brought = moved(start(guest, "daily"), 30)
    if ended:
        finish(brought)
    if practising:
        flow.practise(member.pk, own.puzzle)
    guest_merge.adopt(guest.pk, member.user)
    brought.refresh_from_db()
    assert brought.player == member
    assert brought.practice is True
    assert brought.is_open == (not ended)
    assert (member.results.get().run, bests_of(member)["daily"], totals_of(member)[4]["merges"]) == (own, 0, 0)


def test_a_guests_daily_joins_the_accounts_streak(guest, member):
    with time_machine.travel(timezone.now() - timedelta(days=1)):
        finish(start(member, "daily"))
    finish(start(guest, "daily"))
    guest_merge.adopt(guest.pk, member.user)
    assert DailyStatus(member).streak == member.streak.current == 2


def prune_on_a_running_site():
    TrustedTime.objects.update_or_create(defaults={"moment": timezone.now()})
    tasks.prune()


def test_play_renews_a_guest_and_180_idle_days_prune_one(client, member):
    idle = Player.objects.create()
    play_out(start(idle))
    finish(start(idle, "daily"))
    client.post("/play/classic/new/")
    run = Player.objects.exclude(pk=idle.pk).get(user=None).runs.get()
    with time_machine.travel(timezone.now() + timedelta(days=170)):
        client.post(f"/games/{run.pk}/moves/", {"revision": 0, "moves": "LURD"}, headers={"HX-Request": "true"})
        prune_on_a_running_site()
        assert Player.objects.count() == 3
    with time_machine.travel(timezone.now() + timedelta(days=340)):
        prune_on_a_running_site()
        assert set(Player.objects.all()) == {member, run.player}
        assert client.get(run.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(("fields", "age"), [({"remember": "on"}, 180 * 86400), ({}, "")])
def test_a_remembered_sign_in_lasts_180_days_and_another_ends_with_the_browser(client, member, fields, age):
    assert sign_in(client, **fields).cookies["sessionid"]["max-age"] == age


def test_a_carry_that_the_database_fails_is_tried_again_on_the_next_request(client, member):
    def fail_on_runs(execute, sql, *arguments):
        if "games_run" in sql:
            raise OperationalError
        return execute(sql, *arguments)

    become_guest(client)
    with connection.execute_wrapper(fail_on_runs):
        assert sign_in(client).status_code == 302
    assert not member.runs.exists()
    client.get("/")
    assert member.runs.get().mode == "relaxed"


def test_a_daily_begun_abroad_as_a_guest_leaves_the_accounts_open_puzzle_open(client):
    member = make_member("ada", time_zone="America/New_York")
    finish_days(member, 2, 3)
    with at("2026-11-04 23:00"):
        client.cookies["time_zone"] = "Asia/Tokyo"
        client.post("/play/daily/new/")
        sign_in(client)
        daily_status = DailyStatus(Player.objects.get())
        assert daily_status.today == 5
        assert daily_status.can_record(4) is True
        assert daily_status.streak_at_stake == 2
