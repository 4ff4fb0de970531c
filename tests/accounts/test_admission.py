"""SIGNUP, and pages that are invitations."""

import pytest
from django.http import HttpResponse
from django.urls import include, path

from accounts import admission
from accounts.models import User
from tests.helpers import PASSWORD

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


@admission.invitation(admits=lambda key: key in {"good", "last"}, spend=lambda request, user, key: key == "good")
def welcome(request, key):
    return HttpResponse()


urlpatterns = [path("welcome/<key>/", welcome), path("", include("config.urls"))]


@pytest.mark.parametrize(
    ("signup", "leads_to", "made"),
    [
        ("open", "", True),
        ("open", "/welcome/bad/", True),
        ("invite", "/welcome/good/", True),
        ("invite", "/welcome/good/?join=yes", True),
        ("invite", "/welcome/bad/", False),
        ("invite", "/welcome/last/", False),
        ("invite", "/help/", False),
        ("invite", "", False),
        ("closed", "/welcome/good/", False),
    ],
)
def test_who_may_sign_up(client, settings, signup, leads_to, made):
    settings.SIGNUP = signup
    client.post("/accounts/signup/", {"username": "grace", "password1": PASSWORD, "next": leads_to})
    assert User.objects.exists() == made


@pytest.mark.parametrize(("signup", "words"), [("invite", "You need an invitation"), ("closed", "Sign-up is closed")])
def test_the_pages_say_why_not_and_offer_no_dead_end(client, settings, signup, words):
    settings.SIGNUP = signup
    assert words in client.get("/accounts/signup/").text
    assert "/accounts/signup/" not in client.get("/accounts/login/").text


def test_an_invitation_survives_a_look_at_the_sign_in_page(client, settings):
    settings.SIGNUP = "invite"
    assert "/accounts/signup/?next=%2Fwelcome%2Fgood%2F" in client.get("/accounts/login/?next=/welcome/good/").text
