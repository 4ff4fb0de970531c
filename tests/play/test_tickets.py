"""Runs that a browser starts by itself."""

import pytest
from django.test import Client

from games import log
from games.engine import MODES
from games.models import Run
from play import flow, ranking_choice
from tests.dailies.days import on_day
from tests.helpers import PASSWORD, act, finish, legal_moves, start
from tests.play.journal import kit, opened, send_start, told


def signed_in_as(player):
    client = Client()
    client.force_login(player.user)
    return client


def play_daily(client, held, index=0, count=5, **fields):
    ticket = held["tickets"][index]
    run = opened(ticket, "daily", held["kit"]["dailies"][index])
    return send_start(client, ticket, run, legal_moves(run, count), finish=1, complete=1, **fields)


def test_a_ticket_used_twice_makes_one_run_on_the_servers_seed(signed_in, member):
    ticket = kit(signed_in, member)["tickets"][0]
    moves = legal_moves(run := opened(ticket), 8)
    assert [send_start(signed_in, ticket, run, moves[:n], seed=7).status_code for n in (3, 3, 8)] == [200] * 3
    stored = member.runs.get()
    assert (str(stored.pk), stored.seed, log.actions_of(stored)) == (ticket["id"], ticket["seed"], moves)


def test_the_ticket_of_another_player_or_another_run_is_refused_with_the_cause(signed_in, member, rival):
    own, other, _ = kit(signed_in, member)["tickets"]
    for ticket, cause in [
        (kit(signed_in_as(rival), rival)["tickets"][0], "belongs to another player"),
        ({**own, "signed": other["signed"]}, "issued for another run"),
    ]:
        response = send_start(signed_in, ticket, opened(ticket), "")
        assert response.status_code == 422
        assert cause in response.json()["refused"]
    assert not Run.objects.exists()


def test_two_modes_begun_at_once_on_one_ticket_lose_no_move(signed_in, member):
    ticket = kit(signed_in, member)["tickets"][0]
    for mode in ("classic", "relaxed", "relaxed"):
        send_start(signed_in, ticket, run := opened(ticket, mode), legal_moves(run, 4))
    assert sorted(member.runs.values_list("mode", "kind", "move_count")) == [
        ("classic", "recorded", 4),
        ("relaxed", "practice", 4),
    ]


@pytest.mark.parametrize("at_issue", [False, True])
@pytest.mark.parametrize("on_arrival", [False, True])
def test_a_run_ranks_if_the_player_was_in_both_at_issue_and_on_arrival(signed_in, member, at_issue, on_arrival):
    ranking_choice.set_opt_in(member.pk, at_issue)
    ticket = kit(signed_in, member)["tickets"][0]
    ranking_choice.set_opt_in(member.pk, on_arrival)
    send_start(signed_in, ticket, run := opened(ticket, "sprint"), legal_moves(run, 300), finish=1)
    assert (member.runs.get().status, member.entries.exists()) == ("finished", at_issue and on_arrival)


def test_a_guests_ticket_is_good_after_they_sign_in_but_never_ranks(client, rival):
    client.post("/play/relaxed/new/")
    guest = Run.objects.get().player
    ticket = kit(client, guest)["tickets"][0]
    client.post("/accounts/login/", {"login": "rival", "password": PASSWORD})
    assert send_start(client, ticket, opened(ticket), "", owner=guest.pk).status_code == 200
    assert rival.runs.get(mode="classic").unranked == "signed_in"


@pytest.mark.parametrize(
    ("length", "fields", "older", "kind"),
    [
        (5, {"seen": 20, "replaces": True}, "abandoned", "recorded"),
        (5, {"seen": 3, "replaces": True}, "playing", "practice"),
        (5, {}, "playing", "practice"),
        (25, {}, "abandoned", "recorded"),
        (25, {"declined": 1}, "playing", "practice"),
        (300, {"complete": 1, "finish": 1}, "playing", "recorded"),
    ],
    ids=["agreed", "played on since", "shorter", "longer", "declined", "played to its end"],
)
def test_a_start_ends_another_devices_run_only_if_the_player_agrees_or_by_going_further(
    signed_in, member, length, fields, older, kind
):
    ticket = kit(signed_in, member)["tickets"][0]
    act(other := start(member, "sprint"), legal_moves(other, 20))
    moves = legal_moves(run := opened(ticket, "sprint"), length)
    send_start(signed_in, ticket, run, moves, **fields | {"replaces": other.pk if "replaces" in fields else ""})
    stored = Run.objects.get(pk=run.pk)
    assert (Run.objects.get(pk=other.pk).status, stored.kind, log.actions_of(stored)) == (older, kind, moves)


def test_a_player_who_has_only_just_begun_is_asked_about_a_run_that_they_have_not_seen(signed_in, member):
    ticket = kit(signed_in, member)["tickets"][0]
    act(other := start(member), legal_moves(other, 20))
    response = send_start(signed_in, ticket, opened(ticket), "", can_ask=1)
    assert (response.status_code, response.json()["rival"]["id"], member.runs.count()) == (428, str(other.pk), 1)


@pytest.mark.parametrize(("salt", "held"), [("", [10, 11, 12]), ("pepper", [10])])
def test_the_browser_holds_two_dailies_ahead_unless_there_is_a_salt(member, settings, salt, held):
    settings.DAILY_SALT = salt
    with on_day(10):
        stocked = kit(signed_in_as(member), member, 1000)
    assert ([daily["puzzle"] for daily in stocked["kit"]["dailies"]], len(stocked["tickets"])) == (held, 40)


def test_a_daily_played_ahead_waits_until_it_opens(rival):
    with on_day(10):
        held = kit(client := signed_in_as(rival), rival)
        early = play_daily(client, held, 1)
    assert early.status_code == 425
    assert "#11 has not opened yet" in early.json()["wait"]
    assert not Run.objects.exists()
    with on_day(11):
        assert told(play_daily(client, held, 1))["ranked"]


@pytest.mark.parametrize(
    ("arrives", "kind", "unranked"),
    [(10, "recorded", ""), (11, "recorded", ""), (13, "recorded", "late"), (14, "practice", "practice")],
)
def test_a_daily_played_offline_counts_under_its_deadline_and_allowance(rival, arrives, kind, unranked):
    with on_day(10):
        held = kit(client := signed_in_as(rival), rival)
    with on_day(arrives):
        play_daily(client, held)
    assert rival.runs.values_list("kind", "unranked", "status", "move_count").get() == (kind, unranked, "finished", 5)


@pytest.mark.parametrize("practised", [False, True], ids=["with a later ticket", "after practising it"])
def test_a_missed_daily_cannot_be_recorded_afterwards(rival, practised):
    with on_day(10):
        held = kit(client := signed_in_as(rival), rival)
    with on_day(11):
        if practised:
            flow.practise(rival.pk, 10)
        else:
            held["tickets"] = kit(client, rival)["tickets"]
        assert "no longer counts" in told(play_daily(client, held), "refusal")
    assert not rival.runs.recorded().exists()


def test_a_daily_that_another_device_recorded_stands_and_this_one_is_kept_as_practice(member):
    with on_day(10):
        held = kit(client := signed_in_as(member), member)
        finish(first := flow.start(member.pk, MODES["daily"]).run)
        response = play_daily(client, held)
    assert told(response)["id"] == str(first.pk)
    assert "already played" in told(response, "refusal")
    assert member.runs.practice().values_list("move_count", "status").get() == (5, "finished")


def test_the_service_worker_holds_nothing_of_whoever_fetches_it(signed_in, member):
    start(member)
    theirs = signed_in.get("/sw.js")
    assert theirs.content == Client().get("/sw.js").content
    assert not theirs.cookies and "csrfmiddlewaretoken" not in theirs.text and "data-player" not in theirs.text
    assert signed_in.get("/sw.js", headers={"If-None-Match": theirs["ETag"]}).status_code == 304
