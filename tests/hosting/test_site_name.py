"""A renamed site goes by its name wherever a player or staff can read one."""

from dataclasses import replace

import pytest
from django.test import RequestFactory

from dailies.picture import draw
from dailies.sharing import summarise
from hosting.models import Site
from server.http import errors
from tests.clubs.helpers import scored


@pytest.fixture(autouse=True)
def site(db):
    return Site.objects.create(name="Class 7B")


@pytest.fixture
def run(member):
    return scored(member, "sprint", 900)


@pytest.mark.parametrize("path", ["/admin/", "/admin/clubs/club/", "/admin/status/", "/api/docs/", "/privacy/"])
def test_a_page_has_the_new_name_and_not_the_old(admin_client, path):
    page = admin_client.get(path).text
    assert "Class 7B" in page.partition("</title>")[0]
    assert "Twofold" not in page


def test_the_admins_sign_in_page_has_it(client):
    assert "Class 7B admin" in client.get("/admin/login/").text.partition("</title>")[0]


def test_the_share_text_begins_with_it(signed_in, run):
    assert "Class 7B Sprint 300\n" in signed_in.get(run.get_absolute_url()).text


def test_the_picture_has_it(signed_in, run):
    summary = replace(summarise(run, "http://testserver/"), site="Twofold")
    assert signed_in.get(f"/games/{run.pk}/picture.png").content != draw(summary)


def test_a_name_that_no_font_can_write_is_replaced_by_2048_in_the_picture(run):
    summary = summarise(run)
    assert draw(replace(summary, site="클래식 1")) == draw(replace(summary, site="2048"))


def test_the_page_for_an_outage_has_it(client):
    client.get("/help/")
    assert "Twofold" not in errors.answer(RequestFactory().get("/"), 503).text


@pytest.mark.parametrize("path", ["/games/{}/picture.png", "/games/{}/record.json", "/settings/data.json"])
def test_a_download_is_named_for_it(signed_in, run, path):
    assert 'filename="class-7b-' in signed_in.get(path.format(run.pk))["Content-Disposition"]
