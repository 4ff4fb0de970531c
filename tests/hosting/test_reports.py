"""Reports of a name or a score, and what staff do about them."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils import timezone

from accounts.models import User
from hosting import reporting
from hosting.models import Report
from server import tasks
from tests.helpers import PASSWORD, legal_moves, make_member, start
from tests.play.test_move_route import send
from tests.rankings.helpers import list_score, listed

pytestmark = pytest.mark.django_db
LIST = "/admin/hosting/report/"


def decide(client, outcome):
    return client.post(
        LIST, {"decision": f"{outcome} {Report.objects.earliest('pk').pk}", "confirmed": "yes"}, follow=True
    ).text


def test_a_member_goes_from_a_board_to_a_report_that_staff_see_once(signed_in, admin_client, rival):
    form = f"/report/?score={list_score(rival, 4560).pk}"
    assert "/report/which/?board=classic:all" in signed_in.get("/rankings/").text
    assert form in signed_in.get("/report/which/?board=classic:all").text
    for words in ("has gone to", "reported that already"):
        assert words in signed_in.post(form, {"about": "score", "note": "<i>A bot</i>"}, follow=True).text
    page = admin_client.get(LIST).text
    assert page.count("&lt;i&gt;A bot") == 1
    assert "4,560 in Classic" in page
    assert "Hide the score" in page


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("name=RIVAL", 200),
        ("name=ada", 403),
        ("name=nobody", 404),
        ("", 404),
        ("score=x", 400),
        (f"score={'0' * 32}", 404),
    ],
)
def test_what_can_be_reported(signed_in, rival, query, status):
    assert signed_in.get(f"/report/?{query}").status_code == status


def test_a_visitor_cannot_report(client, rival):
    assert client.post("/report/?name=rival", {"about": "name"}).url.startswith("/accounts/login/")


def test_a_member_sends_ten_a_day(signed_in, rival):
    forms = [f"/report/?score={list_score(rival, score).pk}" for score in range(4, 48, 4)]
    assert [signed_in.post(form, {"about": "score"}).status_code for form in forms] == [302] * 10 + [429]
    Report.objects.update(created_at=timezone.now() - timedelta(days=1))
    assert signed_in.post(forms[-1], {"about": "score"}).status_code == 302


@pytest.mark.parametrize(("outcome", "left"), [("hidden", [100]), ("barred", []), ("dismissed", [4560])])
def test_one_decision_closes_every_report_of_a_score(admin_client, member, rival, outcome, left):
    list_score(rival, 100)
    entry = list_score(rival, 4560)
    for reporter in (member, make_member("grace")):
        reporting.file(reporter.pk, rival, entry.run, "")
    reporting.file(member.pk, rival, None, "")
    assert "Reports closed: 2" in decide(admin_client, outcome)
    assert [score for _, _, score in listed()] == left
    assert Report.objects.open().get().run is None
    assert "Nothing was done" in decide(admin_client, "barred")
    assert admin_client.get(f"{LIST}?state=decided").context["cl"].result_count == 2


@pytest.fixture
def renamed(admin_client, member, rival):
    """A browser in which `rival`, whose name staff have refused, signs in as before."""
    list_score(rival, 4560)
    reporting.file(member.pk, rival, None, "")
    decide(admin_client, "renamed")
    browser = Client()
    browser.post("/accounts/login/", {"login": "Rival", "password": PASSWORD})
    return browser


def test_a_refused_name_goes_at_once_and_its_owner_must_choose_another(renamed):
    assert listed()[0][1].startswith("player-")
    form = renamed.get("/stats/").url
    for name, words in [("RIVAL", "too like the name you had"), ("r\u0131val", "too like"), ("ada", "is taken")]:
        assert words in renamed.post(form, {"username": name}).text
    assert renamed.post(form, {"username": "Friend"}).url == "/stats/"
    assert (listed()[0][1], renamed.get("/stats/").status_code) == ("Friend", 200)
    assert not User.objects.signing_in_as("rival").exists()


def test_meanwhile_moves_are_saved_and_nobody_takes_the_old_name(renamed, rival, client):
    run = start(rival)
    assert send(renamed, run, legal_moves(run, 3)).status_code == 200
    assert "not allow" in client.post("/accounts/signup/", {"username": "rival", "password1": "some other words"}).text


def test_the_page_for_a_new_name_renames_nobody_else(signed_in):
    signed_in.post("/accounts/new-name/", {"username": "grace"})
    assert User.objects.get().username == "ada"


@pytest.mark.parametrize("model", ["report", "check", "site"])
def test_not_even_a_superuser_adds_or_deletes_these(admin_client, member, rival, model):
    reporting.file(member.pk, rival, None, "")
    assert admin_client.get(f"/admin/hosting/{model}/add/").status_code == 403
    assert admin_client.post(f"/admin/hosting/{model}/{Report.objects.get().pk}/delete/").status_code == 403


def test_staff_who_may_only_look_decide_nothing(signed_in, member, rival):
    reporting.file(member.pk, rival, None, "")
    User.objects.update(is_staff=True)
    member.user.user_permissions.add(Permission.objects.get(codename="view_report"))
    assert signed_in.post(LIST, {"decision": f"renamed {Report.objects.get().pk}"}).status_code == 403


@pytest.mark.parametrize(("days", "left"), [(89, 1), (91, 0)])
def test_a_closed_report_is_forgotten(member, rival, days, left):
    reporting.file(member.pk, rival, None, "")
    Report.objects.update(outcome="dismissed", closed_at=timezone.now() - timedelta(days=days))
    tasks.prune()
    assert Report.objects.count() == left


def test_bar_asks_first(admin_client, member, rival):
    reporting.file(member.pk, rival, list_score(rival, 4560).run, "")
    page = admin_client.post(LIST, {"decision": f"barred {Report.objects.get().pk}"}).text
    assert f"Bar {rival}?" in page
    assert Report.objects.open().exists()
