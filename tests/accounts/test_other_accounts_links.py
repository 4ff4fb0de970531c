"""Ada is signed in on the family's phone, and Ben opens his link there."""

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from tests.accounts.helpers import give_address, last_link, turn_on_mail
from tests.helpers import PASSWORD, make_member

pytestmark = pytest.mark.django_db
NEW = {"password1": "a home corner", "password2": "a home corner"}


def confirmation_link():
    Client().post("/accounts/signup/", {"username": "ben", "password1": PASSWORD, "email": "ben@example.com"})
    return last_link()


def reset_link():
    give_address(make_member("ben").user, "ben@example.com")
    Client().post("/accounts/password/reset/", {"email": "ben@example.com"})
    return last_link()


@pytest.fixture(autouse=True)
def _mail(settings):
    turn_on_mail(settings)


def who(client):
    return client.get("/help/").context["user"].get_username()


def say_yes(client, link):
    question = client.get(link, follow=True)
    return client.post(question.request["PATH_INFO"], {"sign_out": "yes"}, follow=True)


@pytest.mark.parametrize("link", [confirmation_link, reset_link])
def test_opening_it_asks_and_signs_nobody_out(signed_in, link):
    assert "This link is for another account" in signed_in.get(link(), follow=True).text
    assert who(signed_in) == "ada"


@pytest.mark.parametrize("link", [confirmation_link, reset_link])
def test_a_stale_form_asks_too(signed_in, link):
    path = signed_in.get(link(), follow=True).request["PATH_INFO"]
    assert "This link is for another account" in signed_in.post(path, NEW).text
    assert who(signed_in) == "ada"


def test_after_a_yes_ben_signs_in_and_confirms(signed_in):
    sign_in_page, _status = say_yes(signed_in, link := confirmation_link()).redirect_chain[-1]
    assert signed_in.get(signed_in.post(sign_in_page, {"login": "ben", "password": PASSWORD}).url).status_code == 200
    signed_in.post(link)
    assert EmailAddress.objects.get(verified=True).user.username == "ben"


def test_after_a_yes_ben_chooses_his_password(signed_in):
    form = say_yes(signed_in, reset_link())
    assert "errorlist" not in form.text
    signed_in.post(form.request["PATH_INFO"], NEW)
    assert Client().login(username="ben", password=NEW["password1"])
