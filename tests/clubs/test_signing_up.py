"""A club's link as the invitation that SIGNUP=invite asks for."""

from functools import partial

import pytest
from django.test import Client

from accounts.models import User
from clubs import membership
from tests.clubs.helpers import browser_of, club_of, scored
from tests.helpers import PASSWORD, at_once

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(member, settings, monkeypatch):
    """It has one place left."""
    settings.SIGNUP = "invite"
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    return club_of(member)


def sign_up(club, name, client=None, **options):
    fields = {"username": name, "password1": PASSWORD, "next": club.invite_path}
    return (client or Client()).post("/accounts/signup/", fields, **options)


def test_the_last_place_admits_one_sign_up(club):
    for number in range(5):
        sign_up(club, f"pupil{number}")
    assert [user.username for user in User.objects.order_by("pk")] == ["ada", "pupil0"]


@pytest.mark.both_databases
def test_the_last_place_admits_one_of_five_sign_ups_at_once(transactional_db, club):
    answers = at_once(*(partial(sign_up, club, f"pupil{number}") for number in range(5)))
    assert [answer.status_code for answer in answers].count(302) == 1
    assert User.objects.count() == 2


def test_a_guest_lands_in_the_club_with_their_runs(club, guest):
    run = scored(guest, "classic", 100)
    page = sign_up(club, "grace", browser_of(guest), follow=True)
    assert "You have joined Lunch." in page.text
    assert club.memberships.get(player__user__username="grace").player.runs.get() == run


def test_the_sign_up_page_says_that_it_joins_the_club(client, club):
    assert "When you sign up, you join Lunch" in client.get(f"/accounts/signup/?next={club.invite_path}").text


def test_on_an_open_site_a_sign_up_alone_joins_no_club(club, settings):
    settings.SIGNUP = "open"
    sign_up(club, "grace")
    assert club.memberships.count() == 1
