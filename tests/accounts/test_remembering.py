"""Whether a sign-in outlives the browser."""

import re

import pytest

from accounts.models import User
from accounts.sessions.cookie import spare_cookie
from tests.helpers import PASSWORD

pytestmark = pytest.mark.django_db
KEPT, ENDS_WITH_THE_BROWSER = {180 * 86400}, {""}
NEW = {"password1": "a home corner", "password2": "a home corner"}


def lifetime(client):
    return {client.cookies[name]["max-age"] for name in ("sessionid", spare_cookie())}


def submit(client, path, **typed):
    """Send the page's form with its boxes and hidden fields as they were shown."""
    shown = {}
    for tag in re.findall(r"<input[^>]+>", client.get(path).text):
        if " checked" in tag or 'type="hidden"' in tag:
            value = re.search(r'value="(.*?)"', tag)
            shown[re.search(r'name="(.*?)"', tag)[1]] = value[1] if value else "on"
    return client.post(path, shown | typed, follow=True)


def sign_in(client, **typed):
    return submit(client, "/accounts/login/", login="ada", password=PASSWORD, **typed)


def make_ada(**fields):
    return User.objects.create_user("ada", password=PASSWORD, **fields)


@pytest.mark.parametrize(("members_only", "expected"), [(False, KEPT), (True, ENDS_WITH_THE_BROWSER)])
def test_a_sign_in_is_kept_by_default_except_on_a_members_only_site(client, settings, members_only, expected):
    settings.MEMBERS_ONLY = members_only
    make_ada()
    sign_in(client)
    assert lifetime(client) == expected


@pytest.mark.parametrize(("members_only", "expected"), [(False, KEPT), (True, ENDS_WITH_THE_BROWSER)])
def test_a_sign_up_is_kept_by_default_except_on_a_members_only_site(client, settings, members_only, expected):
    settings.MEMBERS_ONLY, settings.SIGNUP = members_only, "open"
    submit(client, "/accounts/signup/", username="ada", password1=PASSWORD)
    assert lifetime(client) == expected


def test_a_guest_who_signs_up_unticked_loses_the_long_cookies(client):
    client.post("/api/v1/games/", {"mode": "classic"})
    client.post("/accounts/signup/", {"username": "ada", "password1": PASSWORD})
    assert lifetime(client) == ENDS_WITH_THE_BROWSER


@pytest.mark.parametrize("kind", ["is_staff", "must_change_password"])
def test_a_box_that_started_ticked_keeps_no_teacher_or_pupil_signed_in(client, kind):
    make_ada(**{kind: True})
    sign_in(client)
    assert lifetime(client) == ENDS_WITH_THE_BROWSER


def test_staff_are_told_that_their_sign_in_is_not_kept(client):
    make_ada(is_staff=True)
    assert "A staff sign-in ends when the browser closes" in sign_in(client).text


@pytest.mark.parametrize("kind", ["is_staff", "must_change_password"])
def test_a_teacher_or_pupil_who_ticks_the_box_stays_signed_in(client, settings, kind):
    settings.MEMBERS_ONLY = True
    make_ada(**{kind: True})
    sign_in(client, remember="on")
    assert lifetime(client) == KEPT


@pytest.mark.parametrize(("typed", "expected"), [({}, ENDS_WITH_THE_BROWSER), ({"remember": "on"}, KEPT)])
def test_the_page_for_a_first_password_asks_again(client, typed, expected):
    make_ada(must_change_password=True)
    sign_in(client)
    submit(client, "/accounts/first-password/", **NEW, **typed)
    assert lifetime(client) == expected


@pytest.mark.parametrize(("typed", "expected"), [({}, ENDS_WITH_THE_BROWSER), ({"remember": "on"}, KEPT)])
def test_a_sign_in_at_the_admin_is_kept_only_if_ticked(client, rival, typed, expected):
    make_ada(is_staff=True)
    client.force_login(rival.user)
    submit(client, "/admin/login/", username="ada", password=PASSWORD, **typed)
    assert lifetime(client) == expected


def test_settings_can_keep_a_sign_in(client):
    make_ada(is_staff=True)
    sign_in(client)
    client.post("/accounts/keep-signed-in/")
    assert lifetime(client) == KEPT
