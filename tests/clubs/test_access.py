"""Every route of clubs, challenges and player pages, against everyone who might ask."""

import pytest
from django.db import transaction
from django.urls import get_resolver, resolve

from accounts.models import Player
from clubs import membership
from clubs.models import Attempt, Challenge, Club, Membership, Removal
from config.logs import HideSecrets
from tests.clubs.helpers import attempt, browser_of, challenge_of, club_of, ended_on, scored
from tests.helpers import make_member

WHO = ["visitor", "guest", "stranger", "staff", "removed", "member", "owner"]
CLUB, API = "/clubs/{club}/", "/api/v1/"
# The member has finished an attempt at the owner's challenge. Nobody is in the rankings.
# fmt: off
ROUTES = [
    #                                           visitor guest stranger staff removed member owner
    ("GET", "/clubs/",                               200, 200, 200, 200, 200, 200, 200),
    ("POST", "/clubs/new/",                          "in", "in", 302, 302, 302, 302, 302),
    ("GET", "/clubs/join/{invite}/",                 200, 200, 200, 200, 200, 302, 302),
    ("POST", "/clubs/join/{invite}/",                "up", "up", 302, 302, 200, 302, 302),
    ("GET", CLUB,                                    "in", "in", 404, 404, 404, 200, 200),
    ("GET", CLUB + "daily/1/",                       "in", "in", 404, 404, 404, 200, 200),
    ("GET", CLUB + "week/",                          "in", "in", 404, 404, 404, 200, 200),
    ("GET", CLUB + "classic/2026-11-02/",            "in", "in", 404, 404, 404, 200, 200),
    ("GET", CLUB + "members/",                       "in", "in", 404, 404, 404, 200, 200),
    ("GET", CLUB + "invite.svg",                     404, 404, 404, 404, 404, 200, 200),
    ("POST", CLUB + "leave/",                        404, 404, 404, 404, 404, 302, 302),
    ("POST", CLUB + "rename/",                       404, 404, 404, 404, 404, 403, 302),
    ("POST", CLUB + "renew/",                        404, 404, 404, 404, 404, 403, 302),
    ("POST", CLUB + "remove/",                       404, 404, 404, 404, 404, 403, 302),
    ("POST", CLUB + "hand-over/",                    404, 404, 404, 404, 404, 403, 302),
    ("POST", CLUB + "delete/",                       404, 404, 404, 404, 404, 403, 302),
    ("GET", "/clubs/replay/{run}/",                  404, 404, 404, 404, 404, 200, 200),
    ("GET", "/rankings/replay/{run}/",               404, 404, 404, 404, 404, 200, 200),
    ("GET", "/players/owner/",                       404, 404, 404, 404, 404, 200, 200),
    ("GET", "/players/removed/",                     404, 404, 404, 404, 200, 404, 404),
    ("POST", "/games/{run}/challenge/",              404, 404, 404, 404, 404, 404, 302),
    ("GET", "/challenges/{key}/",                    200, 200, 200, 200, 200, 200, 200),
    ("GET", "/challenges/{key}/picture.png",         200, 200, 200, 200, 200, 200, 200),
    ("POST", "/challenges/{key}/play/",              302, 302, 302, 302, 302, 302, 302),
    ("POST", "/challenges/{key}/nickname/",          302, 200, 200, 200, 200, 200, 200),
    ("POST", "/challenges/{key}/rematch/",           403, 403, 403, 403, 403, 302, 302),
    ("POST", "/challenges/{key}/withdraw/",          403, 403, 403, 403, 403, 403, 302),
    ("GET", API + "clubs/",                          401, 200, 200, 200, 200, 200, 200),
    ("POST", API + "clubs/",                         401, 403, 201, 201, 201, 201, 201),
    ("POST", API + "clubs/join/",                    401, 403, 200, 200, 409, 200, 200),
    ("GET", API + "clubs/{club}/daily/1/",           404, 404, 404, 404, 404, 200, 200),
    ("POST", API + "challenges/",                    401, 404, 404, 404, 404, 404, 200),
    ("GET", API + "challenges/{key}/",               200, 200, 200, 200, 200, 200, 200),
    ("POST", API + "challenges/{key}/play/",         201, 201, 201, 201, 201, 200, 200),
]
# fmt: on


@pytest.fixture
def world(db, admin_user):
    people = {name: make_member(name) for name in ("stranger", "removed", "member", "owner")}
    people |= {"visitor": None, "guest": Player.objects.create(), "staff": Player.objects.create(user=admin_user)}
    club = club_of(owner := people["owner"], people["member"], people["removed"])
    membership.remove(owner.pk, club.pk, people["removed"].memberships.get().pk)
    challenge = challenge_of(run := scored(owner, "sprint", 900))
    ended_on(attempt(people["member"], challenge), 800)
    words = {"club": club.pk, "invite": club.invite, "key": challenge.key, "run": run.pk}
    return people, {**words, "name": "Other", "confirmed": "yes", "member": people["member"].memberships.get().pk}


def everything():
    return [list(model.objects.order_by("pk").values()) for model in (Club, Membership, Removal, Challenge, Attempt)]


def outcome(client, method, path, words):
    """The status, or where a redirect asks for an account. A refusal must change nothing and name nobody."""
    with transaction.atomic():
        before = everything() if method == "POST" else None
        answer = client.post(path, words) if method == "POST" else client.get(path)
        if answer.status_code >= 400:
            assert before in (None, everything())
            assert not any(secret in answer.text for secret in ("Lunch", words["invite"])), path
        transaction.set_rollback(True)
    client.cookies.pop("messages", None)
    ways_in = {"/accounts/login/": "in", "/accounts/signup/": "up"}
    return ways_in.get(answer.get("Location", "").partition("?")[0], answer.status_code)


@pytest.mark.slow
@pytest.mark.parametrize("who", WHO)
def test_each_route_answers_each_asker_as_the_table_says(world, who):
    people, words = world
    client, got, wanted = browser_of(people[who]), {}, {}
    for method, path, *statuses in ROUTES:
        asker = browser_of(None) if who == "visitor" else client
        got[method, path] = outcome(asker, method, path.format(**words), words)
        wanted[method, path] = statuses[WHO.index(who)]
    assert got == wanted


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def test_the_table_leaves_no_route_out():
    words = {"invite": "a", "key": "a", **dict.fromkeys(["club", "run"], "00000000-0000-0000-0000-000000000000")}
    every = [route for route in routes(get_resolver().url_patterns) if not route.startswith("admin/")]
    ours = {route for route in every if any(word in route for word in ("clubs/", "challenge", "players/"))}
    assert ours - {resolve(path.format(**words)).route for _, path, *_ in ROUTES} == set()


def test_a_renewed_or_withdrawn_link_is_refused_on_every_route(world):
    people, words = world
    owner = browser_of(people["owner"])
    for tool in ("/clubs/{club}/renew/", "/challenges/{key}/withdraw/"):
        owner.post(tool.format(**words), {"confirmed": "yes"})
    linked = [(method, path) for method, path, *_ in ROUTES if "{key}" in path or "join/" in path]
    for client in (owner, browser_of(people["stranger"])):
        assert {outcome(client, method, path.format(**words), words) for method, path in linked} == {404}
    browser_of(None).post("/challenges/{key}/play/".format(**words))
    assert Player.objects.filter(user=None).count() == 1


def test_links_are_long_and_random(world):
    _, words = world
    for key in (words["invite"], words["key"]):
        assert len(key) == 22
        assert len(set(key)) > 8


def test_links_are_kept_out_of_the_log(world, caplog, admin_client):
    _, words = world
    caplog.handler.addFilter(hider := HideSecrets())
    for path in ("/clubs/join/{invite}/x/", "/challenges/{key}/rematch/", "/api/v1/challenges/{key}/play/"):
        assert admin_client.get(path.format(**words)).status_code in {404, 405}
    caplog.handler.removeFilter(hider)
    assert "/clubs/join/***" in caplog.text
    assert "/challenges/***" in caplog.text
    for key in (words["invite"], words["key"]):
        assert key not in caplog.text


def test_links_are_kept_out_of_the_admin(world, admin_client):
    _, words = world
    pages = ["club/", "club/{club}/change/", "challenge/", f"challenge/{Challenge.objects.get().pk}/change/"]
    shown = "".join(admin_client.get(f"/admin/clubs/{page}".format(**words)).text for page in pages)
    assert "Lunch" in shown
    for key in (words["invite"], words["key"]):
        assert key not in shown
