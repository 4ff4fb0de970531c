"""Staff choose in the admin who gets in, unless a variable does."""

import pytest

from accounts import access
from games.models import Status
from hosting.models import Site
from play import flow
from tests.helpers import legal_moves, open_run
from tests.profiles.test_guests import become_guest

pytestmark = pytest.mark.django_db
FORM = "/admin/hosting/site/1/change/"


def choose(admin_client, **fields):
    return admin_client.post(FORM, {"name": "Hill School", **fields})


def test_members_only_shuts_visitors_out_at_once(admin_client, client):
    choose(admin_client, members_only="on")
    assert client.get("/rankings/", headers={"Accept": "text/html"}).url.startswith("/accounts/login/")
    assert client.get("/api/v1/me/").status_code == 401


@pytest.mark.parametrize(
    ("fields", "rule"),
    [({}, "open"), ({"members_only": "on"}, "invite"), ({"members_only": "on", "signup": "open"}, "open")],
)
def test_sign_up_takes_an_invitation_on_a_members_only_site_unless_staff_say_otherwise(admin_client, fields, rule):
    choose(admin_client, **fields)
    assert access.signup() == rule


def test_the_variable_for_members_only_also_asks_for_invitations(settings):
    settings.MEMBERS_ONLY = True
    assert access.signup() == "invite"


def test_a_variable_overrides_staffs_choice(settings):
    Site.objects.create(members_only=True, signup="closed")
    settings.MEMBERS_ONLY, settings.SIGNUP = False, "open"
    assert not access.members_only()
    assert access.signup() == "open"


def test_the_page_says_which_variable_is_set_and_offers_the_other_choice(admin_client, settings):
    settings.SIGNUP = "closed"
    page = admin_client.get(FORM).text
    assert "SIGNUP=closed" in page
    assert 'name="signup"' not in page
    assert 'name="members_only"' in page


def test_saving_under_a_variable_keeps_the_choice_made_before_it(admin_client, settings):
    Site.objects.create(members_only=True)
    settings.MEMBERS_ONLY = True
    choose(admin_client)
    assert Site.current().members_only


@pytest.mark.parametrize(("more", "status"), [({}, 200), ({"finish": "1"}, 401), ({"ticket": ""}, 401)])
def test_a_guest_who_is_shut_out_can_only_save_moves_to_the_run_in_play(client, more, status):
    become_guest(client)
    run = open_run("relaxed")
    Site.objects.create(members_only=True)
    fields = {"revision": run.revision, "moves": legal_moves(run, 1), **more}
    assert client.post(f"/games/{run.pk}/moves/", fields, headers={"HX-Request": "true"}).status_code == status


def test_a_guest_who_is_shut_out_cannot_get_a_result_by_sending_no_moves(client):
    become_guest(client)
    run = open_run("relaxed")
    flow.end(run.player, run, Status.FINISHED)
    Site.objects.create(members_only=True)
    fields = {"revision": run.revision, "moves": "", "result": "1"}
    assert client.post(f"/games/{run.pk}/moves/", fields, headers={"HX-Request": "true"}).status_code == 401
