"""Deleted records, holds, bars and deactivation, as staff and other players meet them."""

from datetime import timedelta
from functools import partial

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.http import Missing
from accounts.models import User
from dailies.models import ShareLink
from games.models import Run
from hosting import moderation, reporting
from hosting.fairplay import holds
from hosting.models import Check, Report
from profiles import deleting, players
from rankings import entries
from rankings.models import Entry
from tests.clubs.helpers import attempt, browser_of, challenge_of, club_of, ended_on, scored
from tests.helpers import at_once, make_member, start
from tests.rankings.helpers import list_score, listed

pytestmark = pytest.mark.django_db
ENTRIES, HELD, REPORTS = "/admin/rankings/entry/", "/admin/hosting/check/", "/admin/hosting/report/"


def verified(player, mode="daily", score=7777):
    run = scored(player, mode, score)
    entries.settle({Entry.objects.get(pk=run.pk): ""})
    return run


def hold(run, **found):
    holds.conclude(Check.objects.create(run=run), **{"finding": "par", "moves": 100, **found})
    return run


def moderator(*permissions):
    player = make_member("mod")
    User.objects.filter(pk=player.user_id).update(is_staff=True)
    player.user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    return browser_of(player)


def watch(client, run):
    return client.get(f"/rankings/replay/{run.pk}/")


@pytest.mark.parametrize("mode", ["classic", "relaxed", "daily"])
def test_deleted_records_leave_the_public_page(client, rival, mode):
    scored(rival, mode, 7777)
    assert "7,777" in client.get("/players/rival/").text
    players.delete_online_records(rival.pk)
    assert "7,777" not in client.get("/players/rival/").text


def test_a_player_sees_their_own_page_as_others_do(rival):
    scored(rival, "sprint", 7777)
    players.delete_online_records(rival.pk)
    page = browser_of(rival).get("/players/rival/").text
    assert "7,777" not in page
    assert "leaves out the scores" in page


def test_a_run_that_was_open_at_the_deletion_is_never_shown(client, rival):
    run = start(rival, "relaxed")
    players.delete_online_records(rival.pk)
    run.refresh_from_db()
    Run.objects.filter(pk=run.pk).update(score=7777, status="finished", ended_at=run.created_at)
    players.rebuild(rival.pk)
    assert "7,777" not in client.get("/players/rival/").text


def test_staff_keep_a_hold_after_the_player_deletes_their_records(admin_client, rival):
    run = hold(verified(rival))
    players.delete_online_records(rival.pk)
    page = admin_client.get(HELD).text
    assert "7,777 in Daily" in page
    assert "since deleted" in page
    assert watch(admin_client, run).status_code == 200


def test_staff_keep_a_report_after_the_player_deletes_their_records(admin_client, member, rival):
    reporting.file(member.pk, rival, verified(rival), "")
    players.delete_online_records(rival.pk)
    assert "7,777 in Daily" in admin_client.get(REPORTS).text


def test_releasing_a_deleted_score_says_that_it_stays_hidden(admin_client, rival):
    run = hold(verified(rival))
    players.delete_online_records(rival.pk)
    assert "still not shown" in admin_client.post(HELD, {"decision": f"release {run.pk}"}, follow=True).text


@pytest.mark.parametrize("path", ["/games/{}/link/", "/games/{}/challenge/"], ids=["link", "challenge"])
def test_a_score_that_is_not_shown_gets_no_link_and_its_player_is_told_why(rival, path):
    run = hold(verified(rival, "sprint"))
    assert "not shown to other players until" in browser_of(rival).post(path.format(run.pk), follow=True).text
    assert not Run.objects.exclude(sharelink=None, challenge=None).exists()


def test_a_shared_page_tells_only_its_player_why_it_is_closed(client, rival):
    path = ShareLink.objects.create(run=hold(verified(rival))).get_absolute_url()
    assert "staff have looked" in browser_of(rival).get(path).text
    assert "staff have looked" not in client.get(path).text


def test_an_attempt_no_longer_shows_the_makers_score_once_it_is_hidden(signed_in, member, rival):
    source = verified(rival, "sprint")
    run = attempt(member, challenge_of(source))
    moderation.hide(source)
    assert "maker" not in signed_in.get(run.get_absolute_url()).context
    result = signed_in.get(ended_on(run, 8).get_absolute_url()).text
    assert "7,777" not in result
    assert "challenge is closed" in result


@pytest.mark.parametrize("path", ["/rankings/", "/settings/", "/accounts/signup/"])
def test_the_offer_to_join_the_rankings_names_the_public_page(member, path):
    assert "public page" in browser_of(None if "signup" in path else member).get(path).text


def test_the_question_before_a_first_run_names_the_public_page(signed_in, member):
    member.rankings_offered = False
    member.save()
    assert "public page" in signed_in.post("/play/classic/new/", follow=True).text


@pytest.mark.parametrize("permission", ["view_check", "change_check", "view_entry"])
def test_staff_watch_a_held_daily_that_they_have_not_played(rival, permission):
    page = watch(moderator(permission), hold(verified(rival)))
    assert page.status_code == 200
    assert "Spoiler" in page.text


def test_staff_watch_a_reported_daily_that_they_have_not_played(member, rival):
    reporting.file(member.pk, rival, run := verified(rival), "")
    assert watch(moderator("change_report"), run).status_code == 200


def test_staff_watch_the_run_that_a_held_one_follows_until_they_decide(guest, rival):
    source, staff = scored(guest, "daily", 7777), moderator("change_check")
    run = hold(verified(rival), finding="copy", copied_run=source.pk)
    assert f"/rankings/replay/{source.pk}/" in staff.get(HELD).text
    assert watch(staff, source).status_code == 200
    moderation.release(run)
    assert watch(staff, source).status_code == 404


def test_staff_get_no_spoiler_from_a_daily_that_nobody_has_questioned(admin_client, rival):
    assert watch(admin_client, verified(rival)).status_code == 403


def test_the_permission_for_reports_opens_no_held_run(rival):
    assert watch(moderator("change_report"), hold(verified(rival))).status_code == 404


def test_show_again_releases_a_held_score(admin_client, rival):
    run = hold(verified(rival, "classic"))
    admin_client.post(ENTRIES, {"action": "show", "_selected_action": run.pk})
    assert listed() == [(1, "rival", 7777)]
    assert Check.objects.get().released_at


def test_show_again_says_when_a_score_stays_off_for_another_reason(admin_client, rival):
    run = hold(verified(rival, "classic"))
    moderation.bar(rival.pk)
    page = admin_client.post(ENTRIES, {"action": "show", "_selected_action": run.pk}, follow=True).text
    assert "Still off the boards" in page


def test_an_entrys_form_hides_it_and_shows_it_again(admin_client, rival):
    path = f"{ENTRIES}{list_score(rival, 900).pk}/change/"
    admin_client.post(path, {"hidden": "on"})
    assert listed() == []
    assert admin_client.get(path).context["adminform"].form.initial["hidden"]
    admin_client.post(path, {})
    assert listed() == [(1, "rival", 900)]


def test_staff_who_may_only_look_can_open_an_entry(rival):
    assert "Hidden" in moderator("view_entry").get(f"{ENTRIES}{list_score(rival, 900).pk}/change/").text


def test_a_hidden_score_that_never_ranked_can_be_shown_again(admin_client, member):
    run = hold(scored(member, "daily", 7777))
    admin_client.post(HELD, {"decision": f"hide {run.pk}"})
    assert "Show again" in admin_client.get(f"{HELD}?state=decided").text
    admin_client.post(HELD, {"decision": f"show {run.pk}"})
    assert not Run.objects.get().hidden


def test_release_from_a_stale_page_does_not_undo_a_hiding(admin_client, rival):
    moderation.hide(run := hold(verified(rival)))
    assert "Nothing was done" in admin_client.post(HELD, {"decision": f"release {run.pk}"}, follow=True).text


@pytest.mark.parametrize("where", ["report", "entry", "player"])
def test_a_bar_closes_every_report_of_the_players_scores(admin_client, member, rival, where):
    for run in [list_score(rival, 900).run, list_score(rival, 800).run, None]:
        reporting.file(member.pk, rival, run, "")
    first = Report.objects.earliest("pk")
    forms = {
        "report": (REPORTS, {"decision": f"barred {first.pk}", "confirmed": "yes"}),
        "entry": (ENTRIES, {"action": "bar", "_selected_action": first.run_id}),
        "player": (f"/admin/accounts/player/{rival.pk}/change/", {"barred": "on"}),
    }
    admin_client.post(*forms[where])
    assert [report.run for report in Report.objects.open()] == [None]


def test_hiding_an_entry_closes_its_reports(admin_client, member, rival):
    reporting.file(member.pk, rival, run := list_score(rival, 900).run, "")
    admin_client.post(ENTRIES, {"action": "hide", "_selected_action": run.pk})
    assert Report.objects.get().outcome == "hidden"


def test_a_deactivated_user_is_off_the_boards_until_activated(admin_client, rival):
    list_score(rival, 900)
    path = f"/admin/accounts/user/{rival.user_id}/change/"
    admin_client.post(path, {"username": "rival"})
    assert listed() == []
    admin_client.post(path, {"username": "rival", "is_active": "on"})
    assert listed() == [(1, "rival", 900)]


def test_a_user_who_is_deactivated_outside_the_admin_is_off_the_boards(client, rival):
    list_score(rival, 900)
    assert "rival" in client.get("/rankings/classic/", follow=True).text
    User.objects.filter(pk=rival.user_id).update(is_active=False)
    assert "rival" not in client.get("/rankings/classic/", follow=True).text


def test_a_weekly_board_tells_of_a_held_score_only_in_its_week(signed_in, member):
    club, run = club_of(member), hold(scored(member, "sprint", 7777))
    assert "staff have released" in signed_in.get(f"/clubs/{club.pk}/sprint/").text
    last_week = (run.ended_at - timedelta(weeks=1)).date()
    assert "staff have released" not in signed_in.get(f"/clubs/{club.pk}/sprint/{last_week}/", follow=True).text


def test_a_club_does_not_wait_for_a_deactivated_member(signed_in, member, rival):
    club = club_of(member, rival)
    User.objects.filter(pk=rival.user_id).update(is_active=False)
    assert "rival" not in signed_in.get(club.get_absolute_url()).text


@pytest.mark.parametrize("path", ["/rankings/daily/", "/clubs/{}/", "/clubs/{}/week/", HELD, REPORTS, ENTRIES])
def test_a_longer_list_takes_no_more_queries(member, path):
    User.objects.update(is_staff=True, is_superuser=True)
    club, client, counts = club_of(member), browser_of(member), []
    for batch in ("ab", "cdefgh"):
        for name in batch:
            club.memberships.create(player=(player := make_member(f"player-{name}", ranked=True)))
            reporting.file(member.pk, player, verified(player), "")
            hold(verified(player, "sprint"))
        client.get(path.format(club.pk))
        with CaptureQueriesContext(connection) as made:
            assert client.get(path.format(club.pk)).status_code == 200
        counts.append(len(made))
    assert counts[1] == counts[0]


def test_a_report_of_a_player_who_has_just_gone_is_refused(member, rival):
    deleting.delete(rival.pk)
    with pytest.raises(Missing):
        reporting.file(member.pk, rival, None, "")


def test_a_report_whose_sender_has_just_gone_decides_nothing(member, rival):
    reporting.file(member.pk, rival, list_score(rival, 900).run, "")
    report = Report.objects.get()
    deleting.delete(member.pk)
    assert reporting.settle(report, "barred") == 0
    assert listed() == [(1, "rival", 900)]


def races(staff, reporter, reported):
    """Pairs of a request and a deletion that may meet."""
    run, held = list_score(reported, 900).run, hold(list_score(reported, 800).run)
    reporting.file(reporter.pk, reported, list_score(reported, 700).run, "")
    reporting.file(reported.pk, reporter, None, "")
    post, report = browser_of(reporter).post, reporter.reports_made.get()
    score = partial(post, f"/report/?score={run.pk}", {"about": "score"})
    bar = partial(staff.post, REPORTS, {"decision": f"barred {report.pk}", "confirmed": "yes"})
    delete_reported, delete_reporter = (partial(deleting.delete, player.pk) for player in (reported, reporter))
    return {
        "name": (partial(post, f"/report/?name={reported}", {"about": "name"}), delete_reported),
        "score": (score, delete_reported),
        "records": (score, partial(players.delete_online_records, reported.pk)),
        "bar": (bar, delete_reported),
        "sender": (bar, delete_reporter),
        "release": (partial(staff.post, HELD, {"decision": f"release {held.pk}"}), delete_reported),
        "both": (delete_reporter, delete_reported),
    }


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.parametrize("name", ["name", "score", "records", "bar", "sender", "release", "both"])
def test_reports_and_decisions_that_race_a_deletion_raise_no_error(transactional_db, admin_client, name):
    for turn in range(4):
        jobs = races(admin_client, make_member(f"reporter{turn}"), make_member(f"reported{turn}", ranked=True))[name]
        assert [result for result in at_once(*jobs) if isinstance(result, Exception)] == []
