"""What guests are called at a challenge."""

import json
from functools import partial
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import Player
from clubs.models import Attempt, Challenge
from profiles import deleting, guest_merge
from tests.clubs.helpers import attempt, browser_of, challenge_of, ended_on, scored
from tests.helpers import at_once


@pytest.fixture
def challenge(rival):
    return challenge_of(scored(rival, "sprint", 900))


def names(challenge):
    """As the maker sees them, best first."""
    everyone = browser_of(challenge.maker).get(challenge.get_absolute_url()).context["everyone"]
    return [outcome.name for outcome in everyone if not outcome.is_maker]


def play(client, challenge, **fields):
    return client.post(f"/challenges/{challenge.key}/play/", fields)


def goes_straight_in(client, challenge):
    return "challenge-start" in client.get(challenge.get_absolute_url()).text


def test_a_visitor_is_asked_for_a_nickname_before_the_game(client, challenge):
    assert 'name="nickname"' in client.get(challenge.get_absolute_url()).text
    assert not goes_straight_in(client, challenge)


def test_a_member_goes_straight_in(signed_in, challenge):
    assert goes_straight_in(signed_in, challenge)


def test_the_results_show_a_guest_by_their_nickname(client, challenge):
    play(client, challenge, nickname="Aunt Jo")
    ended_on(Attempt.objects.get(nickname="Aunt Jo").run, 12)
    assert names(challenge) == ["Aunt Jo"]


def test_a_guest_keeps_their_nickname_at_the_next_challenge(guest, rival, challenge):
    attempt(guest, challenge, "Sam")
    second = challenge_of(scored(rival, "sprint", 8))
    assert goes_straight_in(browser_of(guest), second)
    ended_on(attempt(guest, second), 12)
    assert names(second) == ["Sam"]


def test_a_guest_whose_usual_nickname_is_taken_here_is_asked_for_another(guest, rival, challenge):
    attempt(guest, challenge_of(scored(rival, "sprint", 8)), "Sam")
    attempt(Player.objects.create(), challenge, "sam")
    assert not goes_straight_in(browser_of(guest), challenge)


@pytest.mark.parametrize(
    ("nickname", "cause"), [("SAM", "Someone here has"), ("riva1", "Someone here has"), ("shit", "could offend")]
)
def test_a_refused_nickname_says_why_and_begins_no_attempt(client, guest, challenge, nickname, cause):
    attempt(guest, challenge, "Sam")
    page = play(client, challenge, nickname=nickname).text
    assert cause in page
    assert "challenge-start" not in page
    assert challenge.attempts.count() == 2


@pytest.mark.parametrize("form", ["play", "nickname"])
def test_the_address_of_a_refused_nickname_leads_back_to_the_challenge(client, challenge, form):
    assert client.get(f"/challenges/{challenge.key}/{form}/").url == challenge.get_absolute_url()


def test_the_form_sent_twice_leads_to_the_one_attempt(client, challenge):
    first, second = (play(client, challenge, nickname="Sam") for _ in range(2))
    assert first.url == second.url


@pytest.mark.slow
@pytest.mark.both_databases
def test_of_two_guests_who_take_one_nickname_at_once_one_gets_it(transactional_db, challenge):
    at_once(*(partial(attempt, Player.objects.create(), challenge, "Sam") for _ in range(2)))
    assert Attempt.objects.filter(nickname="Sam").count() == 1


def test_guests_who_finish_out_of_order_keep_their_numbers(challenge):
    first, second = (attempt(Player.objects.create(), challenge) for _ in range(2))
    ended_on(second, 20)
    assert names(challenge) == ["Guest 2"]
    ended_on(first, 12)
    assert names(challenge) == ["Guest 2", "Guest 1"]


def test_a_deleted_guests_number_is_not_given_again(guest, challenge):
    attempt(guest, challenge)
    deleting.delete(guest.pk)
    ended_on(attempt(Player.objects.create(), challenge), 12)
    assert names(challenge) == ["Guest 2"]


@pytest.mark.both_databases
def test_attempts_stored_before_nicknames_are_numbered_as_they_began(member, guest):
    challenge = challenge_of(scored(guest, "sprint", 900))
    for player in (Player.objects.create(), member, Player.objects.create()):
        attempt(player, challenge)
    Attempt.objects.update(guest_number=None)
    Challenge.objects.update(last_guest_number=0)
    import_module("clubs.migrations.0003_guest_names").number_guests(apps, SimpleNamespace(connection=connection))
    attempt(Player.objects.create(), challenge)
    assert [each.guest_number for each in challenge.attempts.order_by("pk")] == [None, 1, None, 2, 3]


def test_a_guest_who_played_without_a_nickname_gives_one_once(guest, challenge):
    ended_on(attempt(guest, challenge), 12)
    for nickname in ("Sam", "Bea"):
        browser_of(guest).post(f"/challenges/{challenge.key}/nickname/", {"nickname": nickname})
    assert names(challenge) == ["Sam"]


def test_a_nickname_given_afterwards_must_be_free_too(guest, challenge):
    ended_on(attempt(guest, challenge), 12)
    page = browser_of(guest).post(f"/challenges/{challenge.key}/nickname/", {"nickname": "Rival"})
    assert "Someone here has that name" in page.text


def test_a_guest_who_makes_a_challenge_signs_it_with_their_nickname(signed_in, member, guest):
    made = challenge_of(scored(guest, "sprint", 500))
    browser_of(guest).post(f"/challenges/{made.key}/nickname/", {"nickname": "Sam"})
    assert "Sam scored 500" in signed_in.get(made.get_absolute_url()).text
    attempt(member, made)
    assert "<bdi>Sam</bdi>'s challenge" in signed_in.get("/clubs/").text


@pytest.mark.parametrize(("body", "nickname"), [({"nickname": " Sam "}, "Sam"), ({}, None)])
def test_the_api_takes_a_nickname_and_works_without_one(guest, challenge, body, nickname):
    client, address = browser_of(guest), f"/api/v1/challenges/{challenge.key}/"
    assert client.post(f"{address}play/", body, "application/json").status_code == 201
    ended_on(guest.runs.get(), 12)
    own = client.get(address).json()["results"][1]
    assert own == {"rank": 2, "username": None, "nickname": nickname, "score": 12, "maker": False}


@pytest.mark.parametrize("nickname", ["Rival", "shit"])
def test_the_api_names_the_field_of_a_refused_nickname(client, challenge, nickname):
    answer = client.post(f"/api/v1/challenges/{challenge.key}/play/", {"nickname": nickname})
    assert answer.status_code == 400
    assert list(answer.json()["fields"]) == ["nickname"]


def test_a_guest_who_signs_in_is_shown_by_the_accounts_name(guest, member, challenge):
    ended_on(attempt(guest, challenge, "Sam"), 12)
    guest_merge.adopt(guest.pk, member.user)
    assert names(challenge) == ["ada"]


def test_the_download_holds_the_nickname(guest, challenge):
    attempt(guest, challenge, "Sam")
    data = json.loads(b"".join(browser_of(guest).get("/settings/data.json").streaming_content))
    assert data["challenge_attempts"][0]["nickname"] == "Sam"


def test_a_deletion_takes_the_nickname(guest, challenge):
    attempt(guest, challenge, "Sam")
    deleting.delete(guest.pk)
    assert not Attempt.objects.filter(nickname="Sam").exists()


def test_the_privacy_page_tells_of_nicknames(db, client):
    assert "nickname" in client.get("/privacy/").text
