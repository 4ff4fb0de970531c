"""A member's e-mail address."""

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from accounts.models import User
from tests.accounts.helpers import delivered, last_link, turn_on_mail
from tests.helpers import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _mail(settings):
    turn_on_mail(settings)


def sign_up(client, name="ada", email="old@example.com"):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "email": email}, follow=True)


def gets_a_reset_link(email):
    delivered().clear()
    Client().post("/accounts/password/reset/", {"email": email})
    return any("/reset/key/" in mail.body for mail in delivered())


def change(client, email, password=PASSWORD):
    return client.post("/accounts/email/", {"action_add": "", "email": email, "password": password}, follow=True)


def send_again(client):
    return client.post("/accounts/email/", {"action_send": "", "email": "old@example.com"}, follow=True)


def notices(page):
    return [str(notice) for notice in page.context["messages"]]


@pytest.fixture
def confirmed(client):
    sign_up(client)
    client.post(last_link(), follow=True)
    delivered().clear()
    return client


def staff_change(admin_client, email):
    fields = {"username": "ada", "email": email, "is_active": "on"}
    return admin_client.post(f"/admin/accounts/user/{User.objects.get(username='ada').pk}/change/", fields)


def test_a_new_address_replaces_the_old_one_once_it_is_confirmed(client):
    sign_up(client)
    client.post(last_link())
    change(client, "new@example.com")
    assert "Not confirmed yet" in client.get("/accounts/email/").text
    client.post(last_link())
    assert gets_a_reset_link("old@example.com") is False
    assert gets_a_reset_link("new@example.com") is True


def test_a_member_can_remove_their_address(client):
    sign_up(client)
    client.post(last_link())
    change(client, "new@example.com")
    client.post(last_link())
    assert gets_a_reset_link("new@example.com") is True
    assert "action_remove" in client.get("/accounts/email/").text
    client.post("/accounts/email/", {"action_remove": "", "email": "new@example.com"})
    assert not gets_a_reset_link("new@example.com")


def test_staff_cannot_give_two_users_one_address(client, admin_client):
    sign_up(client)
    sign_up(Client(), "grace", "grace@example.com")
    assert "Another user has that address" in staff_change(admin_client, "GRACE@example.com").text


def test_asking_again_too_soon_says_how_long_to_wait(client, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    sign_up(client)
    for seconds, words, mails in [(1, "in 3 minutes", 1), (130, "in 1 minute.", 1), (50, "We are sending a link", 2)]:
        time_machine.shift(seconds)
        (notice,) = notices(send_again(client))
        assert words in notice
        assert len(delivered()) == mails


def test_many_accounts_cannot_flood_one_address():
    pages = [sign_up(Client(), f"pupil{number}") for number in range(6)]
    assert len(delivered()) == 5
    assert "Too many links" in pages[-1].text


def test_a_mistyped_address_resets_nothing_while_a_confirmed_one_exists(confirmed):
    change(confirmed, "typo@example.com")
    assert gets_a_reset_link("old@example.com") is True
    assert gets_a_reset_link("typo@example.com") is False


def test_whoever_gets_the_mistyped_link_cannot_confirm_it(confirmed):
    change(confirmed, "typo@example.com")
    assert "first sign in to that account" in Client().post(last_link()).text
    assert not gets_a_reset_link("typo@example.com")


def test_an_unconfirmed_address_does_not_block_its_real_owner(client, admin_client):
    sign_up(client)
    owner = Client()
    sign_up(owner, "grace")
    owner.post(last_link())
    assert EmailAddress.objects.get(verified=True).user.username == "grace"
    assert gets_a_reset_link("old@example.com")
    [mail] = delivered()
    assert "account grace" in mail.body
    assert staff_change(admin_client, "old@example.com").status_code == 302


def test_a_confirmed_address_cannot_sign_up_again(confirmed):
    assert "Another account has that address" in sign_up(Client(), "grace").text


@pytest.mark.parametrize("password", ["", "a guess"])
def test_changing_an_address_asks_for_the_password(confirmed, password):
    assert "errorlist" in change(confirmed, "new@example.com", password).text
    assert EmailAddress.objects.count() == 1
    assert delivered() == []


def test_the_old_address_is_told_of_a_change_when_it_is_asked_for_and_when_it_is_made(confirmed):
    change(confirmed, "new@example.com")
    confirmed.post(last_link())
    asked, made = [mail.body for mail in delivered() if mail.to == ["old@example.com"]]
    assert "to new@example.com" in asked
    assert "no longer the address" in made


def test_an_unconfirmed_old_address_is_not_told_the_new_one(client):
    sign_up(client)
    delivered()
    change(client, "new@example.com")
    assert delivered()[1].to == ["old@example.com"]
    assert "new@example.com" not in delivered()[1].body


def test_a_removed_address_is_told(confirmed):
    confirmed.post("/accounts/email/", {"action_remove": "", "email": "old@example.com"})
    assert [mail.to for mail in delivered()] == [["old@example.com"]]


def test_an_address_that_was_never_confirmed_resets_nothing(client):
    sign_up(client)
    assert not gets_a_reset_link("old@example.com")


def test_a_first_address_cannot_be_confirmed_without_the_accounts_sign_in(client):
    sign_up(client)
    assert "first sign in to that account" in Client().post(last_link()).text
    assert not gets_a_reset_link("old@example.com")


def test_a_link_confirms_on_another_device_after_a_sign_in(client):
    sign_up(client)
    phone = Client()
    phone.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert "old@example.com is confirmed" in phone.post(last_link(), follow=True).text
    assert "no longer works" in phone.post(last_link()).text


def test_a_reset_link_that_went_to_an_unconfirmed_address_is_refused(confirmed):
    assert gets_a_reset_link("old@example.com")
    EmailAddress.objects.update(verified=False)
    assert "no longer works" in Client().get(last_link()).text


@pytest.mark.parametrize("path", ["/", "/settings/"])
def test_the_member_is_reminded_until_they_confirm(client, path):
    sign_up(client)
    assert "Confirm old@example.com" in client.get(path).text
    client.post(last_link())
    assert "Confirm old@example.com" not in client.get(path).text


def test_an_address_from_staff_resets_once_the_member_has_confirmed_it(confirmed, admin_client):
    staff_change(admin_client, "New@example.com")
    assert not gets_a_reset_link("old@example.com")
    assert not gets_a_reset_link("new@example.com")
    assert "Confirm new@example.com" in confirmed.get("/").text
    confirmed.post("/accounts/email/", {"action_send": "", "email": "new@example.com"})
    confirmed.post(last_link())
    assert gets_a_reset_link("new@example.com")


def test_a_link_leads_to_the_public_address_whatever_the_requests_host(confirmed):
    Client().post("/accounts/password/reset/", {"email": "old@example.com"}, headers={"Host": "localhost:9"})
    assert "http://twofold.example:8443/accounts/password/reset/key/" in delivered()[0].body
