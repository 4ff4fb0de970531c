"""Invitation links, with a count and a last day."""

from datetime import timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from hosting.models import Invitation
from tests.helpers import PASSWORD, at_once

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _by_invitation(settings):
    settings.SIGNUP = "invite"


def sign_up(invitation, name, password=PASSWORD):
    Client().post("/accounts/signup/", {"username": name, "password1": password, "next": invitation.get_absolute_url()})
    return User.objects.named(name).exists()


def test_staff_make_one_and_are_shown_its_link(admin_client):
    fields = {"label": "7B", "places": 2, "last_day": timezone.localdate()}
    page = admin_client.post("/admin/hosting/invitation/add/", fields, follow=True).text
    assert f"http://testserver{Invitation.objects.get().get_absolute_url()}" in page
    assert "0 of 2" in admin_client.get("/admin/hosting/invitation/").text


def test_only_a_finished_sign_up_takes_a_place(client):
    invitation = Invitation.objects.create(label="7B", places=2)
    client.get(invitation.get_absolute_url(), follow=True)
    assert not sign_up(invitation, "ann", password="short")
    assert sign_up(invitation, "bea") is True
    assert sign_up(invitation, "cyd") is True
    assert sign_up(invitation, "dot") is False
    assert "All the places" in client.get(invitation.get_absolute_url()).text


@pytest.mark.parametrize(("days_left", "works"), [(0, True), (-1, False)])
def test_it_works_through_its_last_day(client, days_left, works):
    invitation = Invitation.objects.create(label="7B", last_day=timezone.localdate() + timedelta(days=days_left))
    assert sign_up(invitation, "ann") == works
    assert ("has ended" in client.get(invitation.get_absolute_url()).text) != works


def test_a_withdrawn_one_admits_nobody(client):
    invitation = Invitation.objects.create(label="7B")
    Invitation.objects.all().delete()
    assert not sign_up(invitation, "ann")
    assert "no such invitation" in client.get(invitation.get_absolute_url()).text


def test_the_last_place_goes_to_one_of_those_who_race_for_it(transactional_db):
    invitation = Invitation.objects.create(label="7B", places=1)
    made = at_once(*(partial(sign_up, invitation, name) for name in ("ann", "bea", "cyd", "dot")))
    assert made.count(True) == 1
    assert made.count(False) == 3
