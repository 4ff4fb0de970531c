import pytest
from django.test import Client

from accounts.models import Player, Token
from rooms import deleting, host
from tests.helpers import legal_moves

ROOMS = "/api/v1/rooms/"


def post(client, path, **body):
    return client.post(path, body, "application/json")


@pytest.fixture
def joined(party, client):
    post(client, f"{ROOMS}{party.code}/join/", nickname="Di")
    party.players["Di"] = Player.objects.get(seats__nickname="Di")
    return client


def test_a_visitor_opens_a_room_and_has_not_joined_it(db, client):
    answer = post(client, ROOMS, round="timed", seconds=10)
    assert answer.status_code == 201
    assert answer.json().items() >= {"state": "waiting", "standings": [], "run": None}.items()


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"round": "timed", "seconds": 9}, "seconds"),
        ({"round": "timed", "seconds": 601}, "seconds"),
        ({"round": "timed"}, "seconds"),
        ({"round": "timed", "seconds": 60, "tile": 128}, "tile"),
        ({"round": "race", "tile": 100}, "tile"),
        ({"round": "relay"}, "round"),
    ],
)
def test_a_round_that_does_not_exist_is_refused_by_its_field(db, client, body, field):
    assert list(post(client, ROOMS, **body).json()["fields"]) == [field]


def test_a_token_hosts_and_joins(member):
    client = Client(headers={"Authorization": f"Bearer {Token.issue(member, 'bot')}"})
    code = post(client, ROOMS, round="race", tile=128).json()["code"]
    post(client, f"{ROOMS}{code.lower()}/join/")
    room = post(client, f"{ROOMS}{code}/start/").json()
    assert room["state"] == "counting"
    assert room["standings"] == [{"rank": 1, "nickname": "ada", "score": 0, "cells": room["run"]["cells"]}]


def test_only_the_host_starts(party, joined):
    assert post(joined, f"{ROOMS}{party.code}/start/").status_code == 403
    assert post(Client(), f"{ROOMS}{party.code}/start/").status_code == 403


def test_a_refused_nickname_makes_no_guest(party, client):
    assert "nickname" in post(client, f"{ROOMS}{party.code}/join/", nickname="Ann").json()["fields"]
    assert "guest" not in client.session


def test_a_closed_room_is_a_conflict(party, client):
    host.set_closed(party.host.pk, party.code, True)
    assert post(client, f"{ROOMS}{party.code}/join/", nickname="Di").status_code == 409


def test_a_spectator_sees_no_run(party, client):
    assert client.get(f"{ROOMS}{party.start().code}/").json()["run"] is None


def test_moves_in_the_countdown_are_refused_with_the_run_as_it_is(party, joined):
    run = party.count_down().run("Di")
    answer = post(joined, f"/api/v1/games/{run.pk}/moves/", revision=0, moves=legal_moves(run, 70))
    assert answer.status_code == 409
    assert answer.json()["run"]["revision"] == 0


def test_a_player_is_told_how_many_moves_counted(party, joined):
    party.start()
    for seconds in [0, 63]:
        party.clock.shift(seconds)
        run = party.run("Di")
        post(joined, f"/api/v1/games/{run.pk}/moves/", revision=run.revision, moves=legal_moves(run, 4))
    room = joined.get(f"{ROOMS}{party.code}/").json()
    assert room["run"]["move_count"] == 8
    assert room["counted_moves"] == 4


def test_a_locked_board_starts_again(party, joined):
    party.start().lock("Di")
    assert post(joined, f"{ROOMS}{party.code}/restart/").json()["run"]["move_count"] == 0


def test_a_wrong_code_says_so(db, client):
    assert "No room has that code" in client.get(f"{ROOMS}CFG347/").json()["detail"]


@pytest.mark.parametrize("deleted", [False, True])
def test_an_expired_code_says_so(party, client, deleted):
    party.clock.shift(86_401)
    if deleted:
        deleting.delete_idle(party.snapshot.now)
    assert "has expired" in client.get(f"{ROOMS}{party.code}/").json()["detail"]


@pytest.fixture
def over_the_limit(joined, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"wrong room codes": (2, 600)}
    assert [Client().get(f"{ROOMS}CFG347/").status_code for _ in range(3)] == [404, 404, 429]


def test_an_address_over_the_limit_cannot_tell_a_right_code_from_a_wrong_one(party, over_the_limit):
    assert Client().get(f"{ROOMS}{party.code}/").status_code == 429


def test_the_limit_spares_those_who_are_in_the_room(party, joined, over_the_limit):
    assert joined.get(f"{ROOMS}{party.code}/").status_code == 200


def test_the_limit_spares_other_addresses(party, over_the_limit):
    assert Client(REMOTE_ADDR="203.0.113.9").get(f"{ROOMS}{party.code}/").status_code == 200


@pytest.mark.parametrize("path", [ROOMS + "{}/", "/r/{}/events/"])
def test_a_members_only_site_shows_no_room_to_a_visitor(party, client, settings, path):
    settings.MEMBERS_ONLY = True
    assert client.get(path.format(party.code), headers={"Accept": "text/event-stream"}).status_code == 401
