"""A member's e-mail address, and a mail server that is down."""

import re
from socket import socket

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from accounts.models import User
from tests.helpers import PASSWORD

pytestmark = pytest.mark.django_db
UNSENT = "The e-mail could not be sent. Please ask for it again later."


def sign_up(client, name="ada", email="old@example.com"):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "email": email}, follow=True)


def gets_a_reset_link(mailoutbox, email):
    mailoutbox.clear()
    Client().post("/accounts/password/reset/", {"email": email})
    return any("/reset/key/" in mail.body for mail in mailoutbox)


def link(mailoutbox):
    return re.search(r"/accounts/confirm-email/\S+", mailoutbox[-1].body)[0]


def change(client, email, password=PASSWORD):
    return client.post("/accounts/email/", {"action_add": "", "email": email, "password": password}, follow=True)


def send_again(client):
    return client.post("/accounts/email/", {"action_send": "", "email": "old@example.com"}, follow=True)


def notices(page):
    return [str(notice) for notice in page.context["messages"]]


@pytest.fixture
def confirmed(client, mailoutbox):
    sign_up(client)
    client.post(link(mailoutbox), follow=True)
    mailoutbox.clear()
    return client


@pytest.fixture
def mail_server_down(settings):
    with socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = unanswered.getsockname()
        yield


def staff_change(admin_client, email):
    fields = {"username": "ada", "email": email, "is_active": "on"}
    return admin_client.post(f"/admin/accounts/user/{User.objects.get(username='ada').pk}/change/", fields)


def test_a_member_confirms_changes_and_removes_their_address(client, mailoutbox):
    sign_up(client)
    client.post(link(mailoutbox))
    change(client, "new@example.com")
    assert "Not confirmed yet" in client.get("/accounts/email/").text
    client.post(link(mailoutbox))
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


def test_with_the_mail_server_down_sign_up_succeeds_and_says_so(client, mail_server_down):
    page = sign_up(client)
    assert (page.context["user"].username, EmailAddress.objects.count()) == ("ada", 1)
    assert notices(page) == [UNSENT, "Signed in as ada."]


def test_mail_that_is_refused_leaves_one_true_message(confirmed, mail_server_down):
    assert notices(change(confirmed, "new@example.com")) == [UNSENT]
    page = Client().post("/accounts/password/reset/", {"email": "old@example.com"}, follow=True)
    assert (notices(page), "on its way" in page.text) == ([UNSENT], False)


def test_a_site_without_mail_claims_no_link_and_asks_for_no_wait(client, settings):
    settings.EMAIL_BACKEND = "config.logs.UnsentMail"
    sign_up(client)
    assert notices(send_again(client)) == [UNSENT]


def test_asking_again_too_soon_says_how_long_to_wait(client, mailoutbox, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    sign_up(client)
    for seconds, words, mails in [(1, "in 3 minutes", 1), (130, "in 1 minute.", 1), (50, "We sent a link", 2)]:
        time_machine.shift(seconds)
        (notice,) = notices(send_again(client))
        assert (words in notice, len(mailoutbox)) == (True, mails)


def test_many_accounts_cannot_flood_one_address(mailoutbox):
    pages = [sign_up(Client(), f"pupil{number}") for number in range(6)]
    assert (len(mailoutbox), "Too many links" in pages[-1].text) == (5, True)


def test_a_mistyped_address_resets_nothing_while_a_confirmed_one_exists(confirmed, mailoutbox):
    change(confirmed, "typo@example.com")
    assert [gets_a_reset_link(mailoutbox, f"{name}@example.com") for name in ("old", "typo")] == [True, False]


def test_whoever_gets_the_mistyped_link_cannot_confirm_it(confirmed, mailoutbox):
    change(confirmed, "typo@example.com")
    assert "first sign in to that account" in Client().post(link(mailoutbox)).text
    assert not gets_a_reset_link(mailoutbox, "typo@example.com")


def test_a_first_address_can_be_confirmed_on_any_device_and_twice(client, mailoutbox):
    sign_up(client)
    assert "old@example.com is confirmed" in Client().post(link(mailoutbox), follow=True).text
    assert "no longer works" in Client().post(link(mailoutbox)).text


def test_an_unconfirmed_address_does_not_block_its_real_owner(client, admin_client, mailoutbox):
    sign_up(client)
    owner = Client()
    sign_up(owner, "grace")
    owner.post(link(mailoutbox))
    assert EmailAddress.objects.get(verified=True).user.username == "grace"
    assert gets_a_reset_link(mailoutbox, "old@example.com")
    assert ["account grace" in mail.body for mail in mailoutbox] == [True]
    assert staff_change(admin_client, "old@example.com").status_code == 302


def test_a_confirmed_address_cannot_sign_up_again(confirmed):
    assert "Another account has that address" in sign_up(Client(), "grace").text


@pytest.mark.parametrize("password", ["", "a guess"])
def test_changing_an_address_asks_for_the_password(confirmed, mailoutbox, password):
    assert "errorlist" in change(confirmed, "new@example.com", password).text
    assert (EmailAddress.objects.count(), mailoutbox) == (1, [])


def test_the_old_address_is_told_of_a_change_when_it_is_asked_for_and_when_it_is_made(confirmed, mailoutbox):
    change(confirmed, "new@example.com")
    confirmed.post(link(mailoutbox))
    asked, made = [mail.body for mail in mailoutbox if mail.to == ["old@example.com"]]
    assert "to new@example.com" in asked
    assert "no longer the address" in made


def test_an_unconfirmed_old_address_is_not_told_the_new_one(client, mailoutbox):
    sign_up(client)
    change(client, "new@example.com")
    assert (mailoutbox[1].to, "new@example.com" in mailoutbox[1].body) == (["old@example.com"], False)


def test_a_removed_address_is_told(confirmed, mailoutbox):
    confirmed.post("/accounts/email/", {"action_remove": "", "email": "old@example.com"})
    assert [mail.to for mail in mailoutbox] == [["old@example.com"]]


def test_links_in_mail_lead_to_the_public_address(client, settings, mailoutbox):
    settings.SITE_URL = "http://twofold.example:8443"
    sign_up(client)
    Client().post("/accounts/password/reset/", {"email": "old@example.com"}, headers={"Host": "localhost:9"})
    assert ["http://twofold.example:8443/accounts/" in mail.body for mail in mailoutbox] == [True, True]
