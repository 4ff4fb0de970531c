"""The site's name, contact and announcement."""

from datetime import timedelta

import pytest
from django.test import RequestFactory
from django.utils import timezone

from hosting.models import Site
from server.http import errors
from tests.accounts.helpers import delivered, give_address, turn_on_mail
from tests.helpers import start

pytestmark = pytest.mark.django_db
FORM = "/admin/hosting/site/1/change/"


def test_staff_name_the_site_everywhere(admin_client, client, member, settings):
    assert admin_client.get("/admin/hosting/site/").url == FORM
    for _ in range(2):
        admin_client.post(FORM, {"name": "7B's <Tiles>", "contact": "ito@school.example"})
    for path in ("/", "/help/", "/accounts/login/", "/nowhere/"):
        page = client.get(path).text
        assert page.count("7B&#x27;s &lt;Tiles&gt;") >= 2, path
        assert 'href="mailto:ito@school.example"' in page
    assert client.get("/manifest.webmanifest").json()["name"] == "7B's <Tiles>"
    assert "&lt;Tiles&gt; admin" in admin_client.get("/admin/").text
    turn_on_mail(settings)
    give_address(member.user, "ada@example.org")
    client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    assert delivered()[0].subject.startswith("[7B's <Tiles>] ")
    assert "the 7B's <Tiles> account ada" in delivered()[0].body


def test_the_reset_page_says_how_to_reach_staff_beside_the_form(client):
    Site.objects.create(contact="Ms Ito, room 12")
    assert "Contact: Ms Ito, room 12" in client.get("/accounts/password/reset/").text.partition("<form")[0]


@pytest.mark.parametrize(("days_left", "shown"), [(None, True), (0, True), (-1, False)])
def test_an_announcement_shows_through_its_last_day(client, days_left, shown):
    last_day = None if days_left is None else timezone.localdate() + timedelta(days=days_left)
    Site.objects.create(announcement="<b>Final</b> on Friday", announce_until=last_day)
    assert ("&lt;b&gt;Final&lt;/b&gt; on Friday" in client.get("/").text) == shown


def test_an_announcement_stays_off_the_board(signed_in, member):
    Site.objects.create(announcement="Final on Friday")
    assert "Friday" not in signed_in.get(start(member).get_absolute_url(), follow=True).text


def test_an_announcement_that_nobody_would_see_is_refused(admin_client):
    answer = admin_client.post(FORM, {"name": "Tiles", "announcement": "Hello", "announce_until": "2020-01-01"})
    assert "That day has passed" in answer.text
    assert not Site.objects.exists()


def test_the_page_for_an_outage_needs_no_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Back in a moment" in errors.answer(RequestFactory().get("/"), 503).text
