"""A member's e-mail address, and a mail server that is down."""

import re
from socket import socket

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import User
from tests.helpers import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(client, name="ada", email="old@example.com"):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "email": email}, follow=True)


def gets_a_reset_link(mailoutbox, email):
    mailoutbox.clear()
    Client().post("/accounts/password/reset/", {"email": email})
    return any("/reset/key/" in mail.body for mail in mailoutbox)


def staff_change(admin_client, email):
    fields = {"username": "ada", "email": email, "is_active": "on"}
    return admin_client.post(f"/admin/accounts/user/{User.objects.get(username='ada').pk}/change/", fields)


def test_a_member_confirms_changes_and_removes_their_address(client, mailoutbox):
    def confirm():
        client.post(re.search(r"/accounts/confirm-email/\S+", mailoutbox[-1].body)[0])

    sign_up(client)
    confirm()
    client.post("/accounts/email/", {"action_add": "", "email": "new@example.com"})
    assert "Not confirmed yet" in client.get("/accounts/email/").text
    confirm()
    assert [gets_a_reset_link(mailoutbox, f"{name}@example.com") for name in ("old", "new")] == [False, True]
    assert "action_remove" in client.get("/accounts/email/").text
    client.post("/accounts/email/", {"action_remove": "", "email": "new@example.com"})
    assert not gets_a_reset_link(mailoutbox, "new@example.com")


def test_once_staff_change_an_address_the_old_one_resets_nothing(client, admin_client, mailoutbox):
    sign_up(client)
    assert staff_change(admin_client, "New@example.com").status_code == 302
    assert [gets_a_reset_link(mailoutbox, f"{name}@example.com") for name in ("old", "new")] == [False, True]


def test_staff_cannot_give_two_users_one_address(client, admin_client):
    sign_up(client)
    sign_up(Client(), "grace", "grace@example.com")
    assert "Another user has that address" in staff_change(admin_client, "GRACE@example.com").text


def test_with_the_mail_server_down_sign_up_succeeds_and_says_so(client, settings):
    with socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = unanswered.getsockname()
        page = sign_up(client)
    assert (page.context["user"].username, EmailAddress.objects.count()) == ("ada", 1)
    assert "could not be sent" in page.text
