"""Runs that the server cannot vouch for: their ticket is dead, or it has lost their moves."""

from uuid import uuid4

import pytest
from django.core import signing

from games import log
from games.models import Run, TicketKey
from tests.helpers import act, legal_moves, start
from tests.play.journal import kit, opened, send, send_start, told

NEW_KEY = "another secret key, long enough for any check that a site makes of it"
NO_TICKET = {"signed": ""}


@pytest.fixture
def ticket(signed_in, member):
    return kit(signed_in, member)["tickets"][0]


def test_a_ticket_outlives_the_secret_key(signed_in, member, ticket, settings):
    settings.SECRET_KEY = NEW_KEY
    signed_in.force_login(member.user)
    assert told(send_start(signed_in, ticket, opened(ticket), ""))["kind"] == "recorded"


def test_a_ticket_as_release_1_1_0_signed_it_still_works(signed_in, member):
    run_id = uuid4()
    signed = signing.Signer(salt="games.tickets").sign(f"{member.pk}.{run_id}.7.member.1790000000")
    ticket = {"id": run_id, "seed": 7, "signed": signed}
    assert told(send_start(signed_in, ticket, opened(ticket), ""))["kind"] == "recorded"


def test_a_run_from_an_invalid_ticket_is_kept_once_as_practice(signed_in, member, ticket):
    TicketKey.objects.all().delete()
    moves = legal_moves(run := opened(ticket), 8)
    for count in (3, 8):
        response = send_start(signed_in, ticket, run, moves[:count])
    assert log.actions_of(member.runs.practice().get(pk=run.pk)) == moves
    assert member.runs.count() == 1
    assert "kept as a practice run" in told(response, "refusal")


def test_the_browser_is_told_that_its_ticket_is_invalid(signed_in, ticket):
    TicketKey.objects.all().delete()
    assert send_start(signed_in, ticket, opened(ticket), "")["Twofold-Ticket"] == "dead"


def test_the_offline_bundle_names_another_issuer_once_the_key_has_changed(signed_in, member, ticket):
    TicketKey.objects.all().delete()
    assert kit(signed_in, member)["kit"]["issuer"] != ticket["issuer"]


def test_a_run_that_began_before_its_ticket_became_invalid_continues(signed_in, member, ticket):
    moves = legal_moves(run := opened(ticket), 8)
    send_start(signed_in, ticket, run, moves[:3])
    TicketKey.objects.all().delete()
    send_start(signed_in, ticket, run, moves)
    assert log.actions_of(member.runs.recorded().get()) == moves


def test_a_seed_of_the_players_own_choosing_counts_for_nothing(signed_in, member, ticket):
    forged = ticket | {"seed": 7, "signed": ticket["signed"].replace(str(ticket["seed"]), "7")}
    send_start(signed_in, forged, opened(forged), "")
    assert member.runs.get().practice


def test_a_daily_played_on_other_tiles_than_the_sites_keeps_them_as_practice(signed_in, member, ticket):
    daily = kit(signed_in, member)["kit"]["dailies"][0] | {"seed": 7}
    moves = legal_moves(run := opened(ticket, "daily", daily), 8)
    send_start(signed_in, ticket, run, moves)
    assert log.actions_of(member.runs.practice().get(seed=7)) == moves


def test_a_seed_of_more_than_32_bits_is_a_bad_request(signed_in, ticket):
    assert send_start(signed_in, NO_TICKET, opened(ticket), "", seed=2**32).status_code == 400


def test_a_refusal_of_later_moves_says_which_the_server_still_has(signed_in, member):
    act(run := start(member), moves := legal_moves(run, 5))
    assert send(signed_in, run.pk, 20, "L").json()["logged"] == moves


@pytest.mark.parametrize("revision", [4, 6])
def test_moves_are_not_joined_to_a_history_that_differs_from_the_browsers(signed_in, member, revision):
    run = start(member)
    lost = legal_moves(run, revision, "URLD")
    act(run, legal_moves(run, 6))
    assert send(signed_in, run.pk, revision, "L", after=lost).status_code == 422


def test_a_run_sent_again_whole_is_kept_as_practice_beside_what_the_server_has(signed_in, member):
    run = start(member)
    moves = legal_moves(run, 20)
    act(run, moves[:5])
    for _ in range(2):
        response = send_start(signed_in, NO_TICKET, run, moves)
    assert told(response)["revision"] == 5
    assert told(response, "kept")["id"] == str(member.runs.practice().get().pk)
    assert log.actions_of(member.runs.practice().get()) == moves


def test_a_run_sent_again_whole_never_touches_another_players_run_of_that_id(signed_in, member, rival):
    theirs = start(rival)
    send_start(signed_in, NO_TICKET, theirs, moves := legal_moves(theirs, 5))
    assert Run.objects.get(pk=theirs.pk).revision == 0
    assert log.actions_of(member.runs.practice().get()) == moves


def test_a_browser_is_given_the_moves_that_another_device_played(signed_in, member):
    act(run := start(member), moves := legal_moves(run, 70))
    assert told(send(signed_in, run.pk, 0, ""))["past"] == moves
    assert told(signed_in.get("/play/classic/"))["past"] == moves
    assert kit(signed_in, member)["runs"][0]["past"] == moves
