"""MEMBERS_ONLY: a visitor sees only the way in."""

import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from django.utils.regex_helper import normalize

from accounts import admission
from accounts.models import Player, Token
from clubs.models import Challenge
from dailies.models import ShareLink
from hosting import middleware
from hosting.models import Invitation, Site
from tests.accounts.helpers import give_address, last_link, turn_on_mail
from tests.clubs.helpers import club_of
from tests.helpers import PASSWORD, start
from tests.profiles.test_guests import become_guest

pytestmark = pytest.mark.django_db
PAGE = {"Accept": "text/html"}


@pytest.fixture
def shut(settings):
    settings.MEMBERS_ONLY, settings.SIGNUP = True, "invite"


def patterns(resolver, prefix=""):
    for route in resolver.url_patterns:
        pattern = prefix + route.pattern.regex.pattern.lstrip("^")
        yield from patterns(route, pattern) if isinstance(route, URLResolver) else [pattern]


def every_address(values):
    """Each route, with the first of the values that fits each of its arguments."""
    for pattern in patterns(get_resolver()):
        template, names = normalize(pattern)[0]
        shapes = dict(re.findall(r"\(\?P<(\w+)>([^)]+)\)", pattern))
        fitting = {
            name: next(
                value for value in [values.get(name, "1"), *values.values()] if re.fullmatch(shapes[name], value)
            )
            for name in names
        }
        yield "/" + template % fitting


@pytest.mark.slow
def test_a_walk_over_every_route_finds_no_name_score_or_picture_and_makes_no_guest(veteran, shut):
    Site.objects.create(announcement="Well done, Zebedee!")
    daily, club = veteran.runs.get(mode="daily"), veteran.memberships.get().club
    keys = [ShareLink.objects.get().key, Challenge.objects.get().key, club.invite, Invitation.objects.create().key]
    values = {"run_id": str(daily.pk), "club_id": str(club.pk), "number": str(daily.puzzle)}
    values |= {"mode": "classic", "name": "Zebedee", "day": "2026-11-01", "app_label": "accounts"}
    values["code"] = veteran.seats.get().room.code
    secrets = re.compile("|".join(["Zebedee", *(rf"\b({run.score}|{run.score:,})\b" for run in veteran.runs.all())]))
    addresses = {address for key in keys for address in every_address({**values, "key": key})}
    players = Player.objects.count()
    assert len(addresses) > 120
    for address in addresses:
        match = resolve(address)
        for answer in (Client().get(address), Client().post(address, {"mode": "classic"})):
            assert not secrets.search(answer.text), address
            if not (match.view_name in middleware.OPEN or admission.is_invitation(match.func)):
                assert answer.status_code == 401 or answer.url.startswith("/accounts/login/"), address
            assert not answer["Content-Type"].startswith("image/"), address
    assert Player.objects.count() == players


@pytest.mark.parametrize("path", ["/healthz", "/accounts/login/", "/accounts/password/reset/", "/privacy/"])
def test_the_sign_in_routes_stay_open(client, shut, path):
    assert client.get(path).status_code == 200


def test_a_password_can_be_reset(client, member, shut, settings):
    turn_on_mail(settings)
    give_address(member.user, "ada@example.org")
    client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    form = client.get(last_link()).url
    client.post(form, {"password1": "another good one", "password2": "another good one"})
    assert client.login(username="ada", password="another good one")


def test_an_invitation_leads_all_the_way_in(client, shut):
    link = Invitation.objects.create(label="7B").get_absolute_url()
    assert f'name="next" value="{link}"' in client.get(link, follow=True).text
    answer = client.post("/accounts/signup/", {"username": "grace", "password1": PASSWORD, "next": link}, follow=True)
    assert (answer.status_code, answer.request["PATH_INFO"]) == (200, "/")


def test_so_does_a_clubs_link(client, member, shut):
    club = club_of(member)
    sign_up = client.post(club.invite_path).url
    client.post(sign_up, {"username": "grace", "password1": PASSWORD}, follow=True)
    assert club.memberships.count() == 2


def test_signing_in_leads_back_to_the_page_that_was_wanted(client, member, shut):
    sign_in = client.get("/rankings/sprint/?period=week").url
    assert client.post(sign_in, {"login": "ada", "password": PASSWORD}).url == "/rankings/sprint/?period=week"


def test_an_earlier_guest_is_shut_out_and_brings_their_runs_when_they_sign_in(client, member, settings):
    run = start(become_guest(client), "sprint")
    settings.MEMBERS_ONLY = True
    assert client.get("/api/v1/me/").status_code == 401
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert client.get(f"/api/v1/games/{run.pk}/").status_code == 200


def test_a_token_opens_only_the_api(client, member, shut):
    token = {"Authorization": f"Bearer {Token.issue(member, 'bot')}"}
    assert client.get("/api/v1/rankings/classic/", headers=token).status_code == 200
    assert client.get("/rankings/", headers=token).status_code == 302


def test_a_wrong_token_does_not_open_the_api(client, shut):
    for wrong in ("Bearer nonsense", "Basic YTpi", ""):
        assert client.get("/api/v1/rankings/classic/", headers={"Authorization": wrong}).status_code == 401


@pytest.mark.parametrize(
    ("page", "sent_to"), [("/stats/", "/accounts/login/?next=/stats/"), ("/accounts/login/", None)]
)
def test_htmx_is_sent_to_sign_in_unless_it_is_there(client, shut, page, sent_to):
    answer = client.post("/settings/", headers={"HX-Request": "true", "HX-Current-URL": f"http://testserver{page}"})
    assert (answer.status_code, answer.get("HX-Redirect")) == (401, sent_to)


def test_a_form_from_a_stale_page_leads_to_sign_in_and_then_to_a_real_page(client, shut):
    assert client.post("/play/classic/new/", headers=PAGE).url == "/accounts/login/?next=/"


def test_the_headers_sign_in_keeps_a_clubs_link(client, member, shut):
    club = club_of(member)
    sign_in = re.search(r'href="(/accounts/login/[^"]*)"', client.get(club.invite_path).text)[1]
    assert "You need an invitation" not in client.get(sign_in).text
    assert client.post(sign_in, {"login": "ada", "password": PASSWORD}).url == club.invite_path
