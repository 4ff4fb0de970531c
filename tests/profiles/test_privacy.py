"""A player's data is theirs: to keep from others, to download and to delete."""

import json

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.test import Client

from accounts.models import Player, Token
from dailies.models import ShareLink
from games import log
from games.models import Review
from play import urls
from tests.helpers import PASSWORD, act, legal_moves, play_out, start, work
from trophies.models import Trophy

RUN_ROUTES = [f"/games/{{}}/{route.pattern}".replace("<str:name>", "par") for route in urls.of_a_run]
RUN_ROUTES += ["/games/{}/picture.png", "/games/{}/link/", "/rankings/verdict/{}/"]
RUN_ROUTES += [f"/api/v1/games/{{}}/{call}" for call in ("", "moves/", "undo/", "finish/", "record/")]


def everything():
    owned = [
        model for model in apps.get_models() if model._meta.app_label in {"accounts", "games", "dailies", "rankings"}
    ]
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in owned}


@pytest.fixture
def veteran(rival):
    """A player with something in every table."""
    for mode in ("classic", "daily"):
        run = play_out(start(rival, mode))
    work()
    act(still_open := start(rival), legal_moves(still_open, 5) + "Z")
    ShareLink.objects.create(run=run)
    Review.objects.create(run=run)
    Token.issue(rival, "bot")
    return rival


@pytest.mark.parametrize("as_visitor", [False, True])
def test_no_route_shows_or_changes_another_players_run_or_token(signed_in, veteran, as_visitor):
    client, before = Client() if as_visitor else signed_in, everything()
    for run in veteran.runs.all():
        body = {"revision": run.revision, "moves": "LURD", "confirmed": "yes", "move_count": 1, "withdraw": "yes"}
        for url in (route.format(run.pk) for route in RUN_ROUTES):
            assert {client.get(url).status_code, client.post(url, body).status_code} == {404, 405}, url
    client.post(f"/settings/tokens/{Token.objects.get().pk}/revoke/")
    assert everything() == before


def test_only_a_listed_run_can_be_watched_by_others(client, veteran):
    assert client.get(f"/rankings/replay/{veteran.runs.open().get().pk}/").status_code == 404
    url = f"/rankings/replay/{veteran.entries.get(mode='classic').pk}/"
    assert client.get(url).status_code == 200
    Player.objects.update(rankings_opt_in=False)
    assert client.get(url).status_code == 404


def test_the_download_is_streamed_and_holds_everything_but_secrets_and_other_players(client, veteran, member):
    other = play_out(start(member))
    client.force_login(veteran.user)
    text = b"".join(client.get("/settings/data.json").streaming_content).decode()
    data = json.loads(text)
    assert [run["record"] for run in data["runs"]] == [
        log.record_of(run).as_json() for run in veteran.runs.order_by("created_at")
    ]
    assert (data["account"]["username"], data["streak"]["current"], data["runs"][-1]["actions"][-1]) == (
        "rival",
        1,
        "Z",
    )
    assert all(
        data[name] for name in ("trophies", "tokens", "daily_results", "ranking_entries", "share_links", "reviews")
    )
    for secret in (veteran.user.password, Token.objects.get().digest, str(other.pk)):
        assert secret not in text


def test_deleting_the_account_needs_its_password(client, veteran):
    client.force_login(veteran.user)
    assert "Delete everything?" in client.get("/settings/delete-account/").text
    refused = client.post("/settings/delete-account/", {"confirmed": "yes", "password": "no"}, follow=True)
    assert "not your password" in refused.text
    assert client.get("/api/v1/me/").status_code == 200


def test_deleting_the_account_leaves_nothing(client, veteran):
    client.force_login(veteran.user)
    client.post("/settings/delete-account/", {"confirmed": "yes", "password": PASSWORD})
    assert {name for name, rows in everything().items() if rows} == {"Puzzle", "Board", "Tally"}
    assert client.get("/api/v1/me/").status_code == 401


def test_deleting_online_records_asks_first_and_keeps_history_bests_and_trophies(client, veteran):
    client.force_login(veteran.user)
    kept = veteran.runs.count(), veteran.bests.count(), veteran.awards.count()
    assert "Delete your online records?" in client.get("/settings/delete-records/").text
    assert veteran.entries.count() == 2
    client.post("/settings/delete-records/", {"confirmed": "yes"})
    assert (veteran.entries.count(), veteran.runs.filter(unranked="").count()) == (0, 0)
    assert (veteran.runs.count(), veteran.bests.count(), veteran.awards.count()) == kept


def test_deletion_takes_the_name_out_of_the_admins_log(admin_client, member):
    admin_client.post("/admin/trophies/award/add/", {"username": "ada", "trophy": Trophy.objects.first().pk})
    admin_client.post(f"/admin/accounts/player/{member.pk}/change/", {"barred": "on"})
    admin_client.post(f"/admin/accounts/user/{member.user_id}/change/", {"username": "ada"})
    naming = LogEntry.objects.filter(object_repr__contains="ada")
    assert naming.count() == 3
    admin_client.post(f"/admin/accounts/player/{member.pk}/delete/", {"post": "yes"})
    assert (naming.count(), LogEntry.objects.count()) == (0, 4)
