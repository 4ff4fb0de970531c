"""Scores that only a club sees are checked as ranked ones are."""

import pytest

from clubs import membership
from clubs.models import Membership
from games.bot_scores import MOST_WAITING
from hosting.models import Check
from play import club_checks
from profiles import guest_merge
from server import tasks
from tests.bots.test_fair_play import enter, par
from tests.clubs.helpers import browser_of, club_of, standings
from tests.helpers import make_member, work
from tests.large_histories import give_past

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return club_of(make_member("grace"))


def board(club, tab=""):
    return standings(browser_of(club.memberships.first().player), f"/clubs/{club.pk}/{tab}")


def sweep_and_check():
    tasks.sweep()
    work("Fair-play checks")


@pytest.mark.parametrize(("mode", "tab"), [("daily", ""), ("sprint", "sprint/")])
def test_an_unranked_member_who_sends_pars_line_is_held_and_told(signed_in, member, club, mode, tab):
    membership.join(member.pk, club.invite)
    run = enter(member, par, mode)
    assert board(club, tab) == []
    assert "once staff have released it" in signed_in.get(f"/clubs/{club.pk}/{tab}").text
    assert "honest play too" in signed_in.get(run.get_absolute_url()).text


def test_staff_release_it_to_the_clubs_board(admin_client, member, club):
    membership.join(member.pk, club.invite)
    run = enter(member, par)
    admin_client.post("/admin/hosting/check/", {"decision": f"release {run.pk}"})
    sweep_and_check()
    assert board(club) == [(1, "ada", run.score)]


def test_a_run_that_nobody_else_sees_is_not_checked(member):
    enter(member, par)
    sweep_and_check()
    assert not Check.objects.exists()


def test_a_run_played_before_joining_is_checked(member, club):
    enter(member, par)
    membership.join(member.pk, club.invite)
    sweep_and_check()
    assert board(club) == []


def test_a_run_played_as_a_guest_is_checked_after_signing_in(guest, member, club):
    membership.join(member.pk, club.invite)
    sweep_and_check()
    enter(guest, par)
    guest_merge.adopt(guest.pk, member.user)
    sweep_and_check()
    assert board(club) == []


def test_a_long_history_is_checked_a_few_runs_at_a_time_until_none_is_left(member, club):
    membership.join(give_past(member, runs=7, dailies=2).pk, club.invite)
    club_checks.check_earlier_runs()
    assert Check.objects.count() == 5
    club_checks.check_earlier_runs()
    assert Check.objects.count() == 7
    assert not Membership.objects.exclude(unchecked_since=None).exists()


def test_earlier_runs_wait_while_many_checks_do(member, club):
    membership.join(give_past(member, runs=MOST_WAITING + 10, dailies=2).pk, club.invite)
    for _ in range(MOST_WAITING):
        club_checks.check_earlier_runs()
    assert Check.objects.count() == MOST_WAITING
