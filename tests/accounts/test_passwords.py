"""The limit on wrong passwords, and what a new password does."""

import pytest
from allauth.account import app_settings
from django.test import Client

from accounts.models import Token, User
from tests.accounts.helpers import give_address, last_link, turn_on_mail
from tests.accounts.test_accounts import sign_up, signs_in
from tests.helpers import PASSWORD

pytestmark = pytest.mark.django_db
NEW = {"password1": "a home corner", "password2": "a home corner"}


@pytest.fixture
def grace(client, settings):
    turn_on_mail(settings)
    sign_up(client, "grace", email="grace@example.com")
    client.get("/settings/")
    return User.objects.get(username="grace")


def guess(login, **options):
    return Client().post("/accounts/login/", {"login": login, "password": "a guess"}, **options).text


def reset(user):
    give_address(user, "grace@example.com")
    client = Client()
    client.post("/accounts/password/reset/", {"email": "grace@example.com"})
    form = client.get(last_link()).url
    return client.post(form, NEW, follow=True).text


def works(secret):
    return Client().get("/api/v1/me/", headers={"Authorization": f"Bearer {secret}"}).status_code == 200


def test_wrong_passwords_count_by_account_whatever_the_name_or_host(client, grace):
    for port, login in enumerate(["grace", "GRACE", "ｇｒａｃｅ", "grace@example.com", "Grace@Example.com"], 8001):
        assert "not correct" in guess(login, headers={"Host": f"localhost:{port}"})
    assert not signs_in(client, "grace", PASSWORD)
    assert not signs_in(client, "grace@example.com", PASSWORD)


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/accounts/password/change/", {"oldpassword": "a guess", **NEW}),
        ("/accounts/email/", {"action_add": "", "email": "new@example.com", "password": "a guess"}),
        ("/accounts/reauthenticate/", {"password": "a guess"}),
    ],
)
def test_other_forms_that_ask_for_the_password_share_the_count(client, grace, path, fields):
    for _ in range(5):
        assert "not your password" in client.post(path, fields).text
    assert "Too many failed" in guess("grace")


def test_a_name_that_nobody_has_is_answered_alike():
    assert ["Too many failed" in guess("nobody") for _ in range(6)] == [False] * 5 + [True]


def test_right_passwords_are_not_counted(client, grace, settings):
    settings.ACCOUNT_RATE_LIMITS = {**settings.ACCOUNT_RATE_LIMITS, "login_failed": "2/m/ip"}
    assert all(signs_in(client, "grace", PASSWORD) for _ in range(7))
    assert "Too many failed" not in guess("one")
    assert "Too many failed" not in guess("two")
    assert "Too many failed" in guess("three")


def test_a_locked_out_account_that_claims_an_address_does_not_keep_its_owner_out(client, grace):
    sign_up(Client(), "hopper", email="grace@example.com", password1="the owner's own")
    for _ in range(5):
        guess("grace")
    assert signs_in(client, "grace@example.com", "the owner's own")


def test_a_reset_lifts_the_lock(client, grace):
    for _ in range(5):
        guess("grace")
    reset(grace)
    assert signs_in(client, "grace", NEW["password1"])


def test_a_reset_revokes_the_accounts_tokens_and_says_so(grace, rival):
    own, others = (Token.issue(player, "bot") for player in (grace.player, rival))
    assert "1 API token was revoked" in reset(grace)
    assert not works(own)
    assert works(others)


def test_a_password_set_by_staff_lifts_the_lock_and_revokes_tokens(client, admin_client, grace):
    secret = Token.issue(grace.player, "bot")
    for _ in range(5):
        guess("grace")
    admin_client.post(f"/admin/accounts/user/{grace.pk}/password/", {"usable_password": "true", **NEW})
    assert signs_in(client, "grace", NEW["password1"]) is True
    assert works(secret) is False


def test_a_change_says_that_tokens_remain(client, grace):
    secret = Token.issue(grace.player, "bot")
    page = client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW}, follow=True)
    assert "1 API token still works" in page.text
    assert works(secret)


def test_a_class_behind_one_address_can_all_choose_new_passwords():
    answers = {Client().post("/accounts/password/reset/key/1-set-password/", NEW).status_code for _ in range(40)}
    assert answers == {200}


def test_none_of_allauths_limits_is_left_at_its_default(settings):
    for_features_that_are_off = {"change_phone", "request_login_code", "verify_phone"}
    assert set(app_settings.RATE_LIMITS) - set(settings.ACCOUNT_RATE_LIMITS) == for_features_that_are_off
