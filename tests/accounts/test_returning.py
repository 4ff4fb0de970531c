"""Coming back to a page after signing in, and addresses that cannot be read."""

import html
import re

import pytest

from accounts.models import User
from dailies.models import ShareLink
from tests.clubs.helpers import club_of, scored
from tests.helpers import PASSWORD

pytestmark = pytest.mark.django_db
UNREADABLE = ["//[", "http://[", "http://[1:2]/", "//a\u2100b", "nowhere", "/" + "é" * 3000]
each_unreadable = pytest.mark.parametrize("address", UNREADABLE, ids=lambda address: address[:14])


def sign_in_link(page):
    return html.unescape(re.search(r'href="(/accounts/login/[^"]*)"', page.text)[1])


def sign_in_at(client, link):
    return client.post(link, {"login": "ada", "password": PASSWORD})


def test_signing_in_from_a_shared_link_leads_back_to_it(client, member, rival):
    path = f"/shared/{ShareLink.objects.create(run=scored(rival, 'daily', 100)).key}/"
    assert sign_in_at(client, sign_in_link(client.get(path))).url == path


@pytest.mark.parametrize("path", ["/", "/help/", "/stats/?kind=practice", "/trophies/", "/players/somebody/"])
def test_signing_in_from_any_page_leads_back_to_it(client, member, path):
    assert sign_in_at(client, sign_in_link(client.get(path))).url == path


def test_the_link_on_the_sign_up_page_keeps_the_destination(client):
    assert sign_in_link(client.get("/accounts/signup/?next=/help/")) == "/accounts/login/?next=/help/"


@pytest.mark.parametrize("page", ["", "week/", "members/"])
def test_a_clubs_address_asks_for_a_sign_in_and_then_opens(client, member, page):
    path = club_of(member).get_absolute_url() + page
    assert sign_in_at(client, client.get(path).url).url == path


@each_unreadable
@pytest.mark.parametrize("page", ["login", "signup", "password/reset", "password/reset/done", "confirm-email/key"])
def test_a_page_ignores_a_next_that_cannot_be_read(client, page, address):
    assert client.get(f"/accounts/{page}/", {"next": address}).status_code == 200


@each_unreadable
def test_a_sign_in_with_such_a_next_lands_on_the_title_page(client, member, address):
    assert client.post("/accounts/login/", {"login": "ada", "password": PASSWORD, "next": address}).url == "/"


@each_unreadable
def test_a_sign_out_with_such_a_next_lands_on_the_title_page(signed_in, address):
    assert signed_in.post("/accounts/logout/", {"next": address}).url == "/"


@each_unreadable
def test_a_page_that_is_not_needed_ignores_such_a_next(signed_in, address):
    assert signed_in.get("/accounts/new-name/", {"next": address}).url == "/"


@pytest.mark.parametrize("address", UNREADABLE[:4])
def test_the_admins_sign_in_ignores_such_a_next(client, address):
    User.objects.create_superuser("boss", password=PASSWORD)
    assert client.post("/admin/login/", {"username": "boss", "password": PASSWORD, "next": address}).url == "/"


@pytest.mark.parametrize("address", UNREADABLE[:3])
def test_htmx_is_sent_to_sign_in_from_a_page_that_cannot_be_read(client, address):
    answer = client.get("/accounts/email/", headers={"HX-Request": "true", "HX-Current-URL": address})
    assert answer["HX-Redirect"] == "/accounts/login/?next=/"


def test_a_host_that_cannot_be_read_is_refused(client, settings):
    settings.ALLOWED_HOSTS = ["*"]
    assert client.get("/accounts/login/?next=/help/", headers={"Host": "[1:2]"}).status_code == 400
