"""Signing in loses nothing that the guest or the account had."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import Player
from accounts.sessions.cookie import spare_cookie
from dailies.status import DailyStatus
from play import flow, ranking_choice
from profiles import guest_merge
from rankings.models import Entry
from rankings.records import bests_of, totals_of
from tests.dailies.days import at, on_day
from tests.helpers import PASSWORD, finish, legal_moves, make_member, start, work
from tests.play.test_move_route import send
from tests.profiles.test_guests import become_guest, moved, sign_in

pytestmark = pytest.mark.django_db


def notices_after_sign_in(client):
    sign_in(client)
    return " ".join(str(message) for message in client.get("/").context["messages"])


def test_a_guests_run_at_move_83_stays_open_in_place_of_the_accounts_untouched_one(client, member):
    untouched, further = start(member), moved(start(become_guest(client), seed=7), 83)
    assert "1 run came along" in notices_after_sign_in(client)
    assert client.get("/play/classic/").context["run"] == further
    assert member.runs.get(pk=untouched.pk).status == "discarded"


def test_the_shorter_of_two_open_runs_ends_with_its_score_and_a_notice(client, member):
    shorter, _ = moved(start(member, seed=7), 30), moved(start(become_guest(client), seed=7), 83)
    assert f"The other has ended, and its {shorter.score} counts." in notices_after_sign_in(client)
    assert bests_of(member)["classic"] == shorter.score


@pytest.mark.parametrize("account", ["practised", "opened", "played further"])
def test_a_guests_finished_dailies_beat_the_accounts_practice_and_open_runs(guest, member, account):
    for number in (25, 26, 27):
        with on_day(number):
            finish(moved(start(guest, "daily"), 20))
    with on_day(27):
        before = bests_of(guest), totals_of(guest)
        if account == "practised":
            flow.practise(member.pk, 26)
        else:
            moved(start(member, "daily"), 40 * (account != "opened"))
        guest_merge.adopt(guest.pk, member.user)
        assert (DailyStatus(member).streak, bests_of(member), totals_of(member)) == (3, *before)


def test_where_both_finished_a_daily_the_accounts_stands_and_a_notice_says_so(client, member):
    finish(own := moved(start(member, "daily"), 10))
    finish(brought := moved(start(become_guest(client), "daily"), 40))
    words = f"the account's run (score {own.score}) stands, and your guest run ({brought.score}) is now practice"
    assert words in notices_after_sign_in(client)
    assert (member.results.get().run, member.runs.practice().get().origin) == (own, own)


def test_of_two_open_dailies_the_shorter_becomes_practice_that_cannot_rehearse_the_other(guest, member):
    shorter, further = moved(start(member, "daily"), 12), moved(start(guest, "daily"), 13)
    guest_merge.adopt(guest.pk, member.user)
    assert (member.runs.open().get(), member.runs.practice().get()) == (further, shorter)


def test_a_move_in_flight_with_the_old_cookie_signs_nobody_out_and_is_saved_on_its_retry(client, member):
    run, late = start(become_guest(client)), Client()
    late.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    sign_in(client)
    answer = send(late, run, moves := legal_moves(run, 1))
    assert (answer.status_code, dict(answer.cookies)) == (401, {})
    assert send(client, run, moves).status_code == 200
    assert member.runs.get(pk=run.pk).move_count == 1


@pytest.mark.parametrize("other_sites_key", [None, "k" * 32])
def test_a_guest_is_found_again_after_another_site_clears_or_takes_the_session_cookie(client, other_sites_key):
    guest = become_guest(client)
    del client.cookies["sessionid"]
    client.cookies.load({"sessionid": other_sites_key} if other_sites_key else {})
    assert client.get("/").context["player"].pk == guest.pk


def test_the_session_cookie_alone_still_signs_in_and_gains_its_spare(signed_in, member):
    assert spare_cookie() not in signed_in.cookies
    assert signed_in.get("/").cookies[spare_cookie()].value == signed_in.cookies["sessionid"].value


def test_signing_out_clears_both_cookies(client, member):
    sign_in(client)
    cookies = client.post("/accounts/logout/").cookies
    assert cookies[spare_cookie()].value == ""
    assert not client.get("/").context["player"].pk
    assert not any("_auth_user_id" in session.get_decoded() for session in Session.objects.all())


@pytest.mark.parametrize("mode", ["classic", "relaxed", "sprint"])
def test_a_bots_practice_ends_no_run_and_sets_no_best(signed_in, member, mode):
    own = moved(start(member, mode), 20)
    made = [signed_in.post("/api/v1/games/", {"mode": mode, "practice": True}).json() for _ in range(2)]
    assert [(run["practice"], run["kind"], run["ranked"]) for run in made] == [(True, "practice", False)] * 2
    assert (member.runs.open().count(), member.runs.recorded().open().get()) == (3, own)
    assert '"practice": true' in signed_in.get("/settings/").text


def sign_up(client, **fields):
    client.post("/accounts/signup/", {"username": "grace", "password1": PASSWORD, **fields})
    return Player.objects.get(user__username="grace")


@pytest.mark.parametrize("finished_first", [True, False])
def test_a_new_member_who_joins_enters_the_daily_begun_as_a_guest_and_no_other_run(client, finished_first):
    guest = become_guest(client)
    daily, classic = moved(start(guest, "daily"), 20), moved(start(guest), 20)
    if finished_first:
        finish(daily)
    sign_up(client, rankings="on")
    if not finished_first:
        finish(daily)
    work()
    assert client.get(f"/api/v1/rankings/daily/{daily.puzzle}/").json()["me"]["score"] == daily.score
    assert guest.runs.get(pk=classic.pk).unranked == "guest"


@pytest.mark.parametrize(("joined", "entries"), [("2026-11-03 23:59", 1), ("2026-11-04 00:00", 0)])
def test_a_guests_daily_can_be_entered_until_its_deadline(client, joined, entries):
    with at("2026-11-02 12:00"):
        finish(moved(start(become_guest(client), "daily"), 20))
        player = sign_up(client)
    with at(joined):
        for _ in range(2):
            ranking_choice.set_opt_in(player.pk, True)
    assert Entry.objects.count() == entries


def test_a_guests_daily_never_ranks_for_an_account_that_already_existed(guest):
    member = make_member("ada")
    finish(moved(start(guest, "daily"), 20))
    guest_merge.adopt(guest.pk, member.user)
    ranking_choice.set_opt_in(member.pk, True)
    assert not Entry.objects.exists()


def test_the_notice_describes_one_run_that_gave_way_and_counts_the_rest(client, member):
    guest = become_guest(client)
    for mode in ("classic", "relaxed", "sprint"):
        moved(start(member, mode, seed=7), 12)
        moved(start(guest, mode, seed=7), 20)
    notices = notices_after_sign_in(client)
    assert notices.count("stays open") == 1
    assert "2 more runs were ended or became practice." in notices
