"""The sign-up form: sent twice, and its offer of the rankings."""

from copy import deepcopy
from datetime import timedelta
from functools import partial

import pytest
from django.contrib.auth.signals import user_logged_in
from django.test import Client
from django.utils import timezone

from accounts.forms.sign_in import REPEAT_WINDOW
from accounts.models import Player, User
from games.models import Run
from tests.accounts.helpers import delivered, turn_on_mail
from tests.accounts.test_accounts import sign_up, signs_in
from tests.helpers import PASSWORD, at_once

pytestmark = pytest.mark.django_db


def who(client):
    return client.get("/help/").context["user"].get_username()


def guest_in_two_requests():
    first, second = Client(), Client()
    first.post("/play/classic/new/")
    second.cookies = deepcopy(first.cookies)
    return first, second


@pytest.mark.parametrize("keeps_old_cookie", [True, False])
def test_a_sign_up_sent_again_ends_signed_in(settings, keeps_old_cookie):
    turn_on_mail(settings)
    first, second = guest_in_two_requests()
    if not keeps_old_cookie:
        second.cookies.clear()
    answers = [sign_up(client, "grace", email="grace@example.com", next="/stats/") for client in (first, second)]
    assert [answer.url for answer in answers] == ["/stats/"] * 2
    assert (who(first), who(second), len(delivered())) == ("grace", "grace", 1)
    assert Run.objects.get().player.user.username == "grace"


def test_two_sign_ups_sent_at_once_both_end_signed_in(transactional_db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]  # Slow, so that they overlap.
    clients = guest_in_two_requests()
    at_once(*(partial(sign_up, client, "grace") for client in clients))
    assert [who(client) for client in clients] == ["grace", "grace"]
    assert Run.objects.get().player == Player.objects.get(user__username="grace")


def test_guesses_at_the_sign_up_form_count_as_wrong_passwords(client, member):
    for guess in range(5):
        assert "already exists" in sign_up(client, "ada", password1=f"a wrong guess {guess}").text
    assert "already exists" in sign_up(client, "ada").text
    assert not signs_in(client, "ada", PASSWORD)


def test_the_sign_up_form_opens_no_older_account(client, member):
    User.objects.update(date_joined=timezone.now() - REPEAT_WINDOW)
    assert "already exists" in sign_up(client, "ada").text


def test_the_sign_up_form_opens_no_account_that_is_switched_off(client, member):
    User.objects.update(is_active=False)
    assert (sign_up(client, "ada").url, who(client)) == ("/accounts/inactive/", "")


@pytest.mark.parametrize(("fields", "wish"), [({"rankings": "on"}, True), ({}, None)])
def test_the_wish_to_join_the_rankings_survives_the_sign_in(client, fields, wish):
    wishes = []

    def note(request, **_):
        wishes.append(request.session.get("join_rankings"))

    user_logged_in.connect(note)
    sign_up(client, "grace", **fields)
    user_logged_in.disconnect(note)
    assert wishes == [wish]


def test_the_rankings_offer_starts_unticked(client):
    assert not client.get("/accounts/signup/").context["form"]["rankings"].value()


def test_the_rankings_offer_names_a_guests_daily_until_its_deadline(client):
    def offer():
        return client.get("/accounts/signup/").context["form"]["rankings"]

    client.post("/play/classic/new/")
    assert "Daily" not in offer().help_text
    client.post("/play/daily/new/")
    assert "enters the Daily" in offer().help_text
    Run.objects.filter(mode="daily").update(deadline=timezone.now() - timedelta(seconds=1))
    assert "Daily" not in offer().help_text
