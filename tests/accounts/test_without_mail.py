"""A site with no EMAIL_URL, which is the default."""

import pytest
from allauth.account.models import EmailAddress

from accounts.models import Mail, User
from server import tasks
from server.processes import roles
from tests.accounts.helpers import give_address
from tests.helpers import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/password/reset/"])
def test_no_form_asks_for_an_address(client, path):
    assert 'name="email"' not in client.get(path).text


def test_an_address_from_a_stale_sign_up_form_is_not_stored(client):
    client.post("/accounts/signup/", {"username": "ada", "password1": PASSWORD, "email": "ada@example.com"})
    assert User.objects.get().email == ""


def test_a_member_cannot_add_an_address(signed_in):
    assert 'name="email"' not in signed_in.get("/accounts/email/").text
    signed_in.post("/accounts/email/", {"action_add": "", "email": "ada@example.com", "password": PASSWORD})
    assert not EmailAddress.objects.exists()


@pytest.mark.parametrize("email", ["ada@example.com", "nobody@example.com"])
def test_a_reset_sends_everyone_to_staff(client, member, email):
    give_address(member.user, "ada@example.com")
    assert "ask its staff" in client.post("/accounts/password/reset/", {"email": email}).text
    assert not Mail.objects.exists()


def test_a_member_can_remove_an_address_that_they_gave_earlier(signed_in, member):
    give_address(member.user, "ada@example.com")
    assert "/accounts/email/" in signed_in.get("/settings/").text
    signed_in.post("/accounts/email/", {"action_remove": "", "email": "ada@example.com"})
    assert not EmailAddress.objects.exists()


def test_nothing_works_on_the_mail_queue():
    assert "mail" not in {backlog.queue for backlog in tasks.backlogs()}
    assert not any("mail" in child.command for child in roles.children("localhost", 0))
