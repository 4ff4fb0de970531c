"""Making, joining, leaving and running a club."""

import json

import pytest

from accounts.models import Player
from clubs import membership
from clubs.models import Club, Membership
from games.errors import Refused
from profiles import deleting
from tests.clubs.helpers import browser_of, club_of, crowd, scored, standings
from tests.helpers import PASSWORD, at_once, make_member

YES = {"confirmed": "yes"}


def owner_of(club):
    return str(club.memberships.get(is_owner=True))


def test_a_new_clubs_name_is_normalised(signed_in):
    signed_in.post("/clubs/new/", {"name": "  Ｌunch \n break ☕️ "})
    club = Club.objects.get()
    assert club.name == "Lunch break ☕"


def test_a_new_club_is_owned_by_its_maker(signed_in):
    signed_in.post("/clubs/new/", {"name": "Lunch"})
    club = Club.objects.get()
    assert owner_of(club) == "ada"


def test_a_new_club_leads_to_its_link_and_qr_code(signed_in):
    page = signed_in.post("/clubs/new/", {"name": "Lunch"}, follow=True).text
    club = Club.objects.get()
    assert f"http://testserver{club.invite_path}" in page
    assert signed_in.get(f"/clubs/{club.pk}/invite.svg")["Content-Type"] == "image/svg+xml"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("fuck club", "could offend"),
        ("Lunch\u3164", "invisible"),
        ("\u202eLunch", "invisible"),
        ("  ", "required|blank"),
        ("x" * 41, "40 characters"),
        ("ﷺ" * 3, "40 characters"),
    ],
)
def test_an_unfit_name_is_refused_with_its_cause_on_every_route(signed_in, member, admin_client, name, cause):
    club = club_of(member)
    answers = [
        signed_in.post(path, {"name": name}, follow=True) for path in ("/clubs/new/", f"/clubs/{club.pk}/rename/")
    ]
    answers.append(signed_in.post("/api/v1/clubs/", {"name": name}, "application/json"))
    answers.append(admin_client.post(f"/admin/clubs/club/{club.pk}/change/", {"name": name}))
    assert all(any(words in answer.text for words in cause.split("|")) for answer in answers)
    assert list(Club.objects.values_list("name", flat=True)) == ["Lunch"]


def test_a_name_stays_text(signed_in, member, client):
    club = club_of(member, name='"><b>x</textarea>')
    scored(member, "daily", 8)
    crowd(club, 1)
    pages = [signed_in.get(path) for path in ("/", "/clubs/", club.get_absolute_url(), "/players/ada/")]
    assert not any("<b>" in page.text for page in [*pages, browser_of(None).get(club.invite_path)])


@pytest.mark.parametrize("signup", ["open", "invite"])
def test_a_guest_says_yes_signs_up_and_lands_in_the_club_with_their_daily(member, guest, settings, signup):
    settings.SIGNUP, club, client = signup, club_of(member), browser_of(guest)
    scored(guest, "daily", 500)
    assert "whether or not you are in the public rankings" in client.get(club.invite_path).text
    form = client.post(club.invite_path).url
    landed = client.post(form, {"username": "bea", "password1": PASSWORD}, follow=True)
    assert landed.redirect_chain[-1][0] == club.get_absolute_url()
    assert standings(client, club.get_absolute_url()) == [(1, "bea", 500)]


def test_signing_in_joins_only_after_a_yes_to_that_very_club(member, rival, client):
    agreed, other = club_of(rival), club_of(rival)
    client.post(agreed.invite_path, {"sign_in": "yes"})
    client.post(f"/accounts/login/?next={other.invite_path}", {"login": "ada", "password": PASSWORD}, follow=True)
    assert not member.memberships.exists()


def test_an_invite_works_as_people_paste_it_and_twice(signed_in, rival):
    club = club_of(rival)
    for typed in (f" https://example.org{club.invite_path}?from=chat\n", club.invite.upper()):
        joined = signed_in.post("/api/v1/clubs/join/", {"invite": typed}, "application/json").json()
        assert (joined["id"], joined["members"]) == (str(club.pk), ["rival", "ada"])
    assert signed_in.get("/api/v1/clubs/").json() == [joined]


def test_joining_a_full_club_is_refused_with_the_limit(signed_in, rival):
    crowd(full := club_of(rival), 199)
    assert "at most 200 members" in signed_in.post(full.invite_path).text
    assert not membership.has_room(full.invite)


def test_a_twenty_first_club_is_refused_with_the_limit(signed_in, member, rival):
    for _ in range(20):
        club_of(member)
    assert "at most 20 clubs" in signed_in.post("/clubs/new/", {"name": "One more"}, follow=True).text
    refused = signed_in.post("/api/v1/clubs/join/", {"invite": club_of(rival).invite})
    assert (refused.status_code, member.memberships.count()) == (409, 20)


def test_guessing_at_invites_is_limited(signed_in, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "tries at joining a club": (2, 60)}
    assert [signed_in.post("/api/v1/clubs/join/", {"invite": "x"}).status_code for _ in range(3)] == [404, 404, 429]


@pytest.mark.parametrize("way", ["leave", "remove"])
def test_leaving_or_removal_hides_ones_results_page_and_replays_at_once(signed_in, member, way):
    club = club_of(member, bea := make_member("bea"))
    run, _ = scored(bea, "sprint", 700), scored(bea, "daily", 600)
    boards = [f"/clubs/{club.pk}/{board}" for board in ("", "week/", "sprint/")]
    assert all(standings(signed_in, board) for board in boards)
    asker, form = browser_of(bea) if way == "leave" else signed_in, {"member": bea.memberships.get().pk}
    assert asker.post(f"/clubs/{club.pk}/{way}/", form, follow=True).status_code == 200
    assert club.memberships.count() == 2
    asker.post(f"/clubs/{club.pk}/{way}/", form | YES)
    assert not any("bea<" in signed_in.get(board).text for board in boards)
    assert {signed_in.get(path).status_code for path in ("/players/bea/", f"/clubs/replay/{run.pk}/")} == {404}


def test_one_who_was_removed_needs_a_renewed_link(signed_in, member, rival):
    club = club_of(member, rival)
    form = {"member": rival.memberships.get().pk, **YES}
    for words in ("rival has been removed", "no longer in this club"):
        assert words in signed_in.post(f"/clubs/{club.pk}/remove/", form, follow=True).text
    assert "You were removed" in browser_of(rival).post(club.invite_path).text
    signed_in.post(f"/clubs/{club.pk}/renew/", YES)
    assert membership.join(rival.pk, Club.objects.get().invite)[1]


def test_the_owners_tools_reach_no_other_clubs_members(signed_in, member, rival):
    club, _ = club_of(member), club_of(rival)
    for tool in ("remove", "hand-over"):
        for target in Membership.objects.all():
            signed_in.post(f"/clubs/{club.pk}/{tool}/", {"member": target.pk, **YES})
    assert Membership.objects.count() == 2
    assert not Membership.objects.filter(is_owner=False).exists()


def test_the_longest_standing_member_follows_an_owner_who_goes(member, rival):
    club = club_of(member, rival, make_member("bea"), cy := make_member("cy"))
    membership.hand_over(member.pk, club.pk, cy.memberships.get().pk)
    assert owner_of(club) == "cy"
    membership.leave(cy.pk, club.pk)
    assert owner_of(club) == "ada"
    deleting.delete(member.pk)
    assert owner_of(club) == "rival"


def test_a_club_ends_when_its_last_member_goes(rival):
    club = club_of(rival, bea := make_member("bea"))
    membership.leave(bea.pk, club.pk)
    deleting.delete(rival.pk)
    assert not Club.objects.exists()


def test_the_download_holds_ones_clubs_and_nothing_of_other_members(signed_in, member, rival):
    club = club_of(rival, member)
    text = b"".join(signed_in.get("/settings/data.json").streaming_content).decode()
    [row] = json.loads(text)["clubs"]
    assert row["club__name"] == "Lunch"
    assert row["is_owner"] is False
    assert "rival" not in text
    assert club.invite not in text


def test_staff_find_a_club_by_a_members_name(admin_client, member, rival):
    club_of(member, rival)
    assert [found.size for found in admin_client.get("/admin/clubs/club/?q=ADA").context["cl"].result_list] == [2]


def test_staff_rename_a_club(admin_client, member, rival):
    club = club_of(member, rival)
    rows = {"memberships-TOTAL_FORMS": 0, "memberships-INITIAL_FORMS": 0}
    admin_client.post(f"/admin/clubs/club/{club.pk}/change/", {"name": "Polite", **rows})
    assert Club.objects.get().name == "Polite"


def test_staff_renew_a_clubs_invite(admin_client, member, rival):
    club = club_of(member, rival)
    admin_client.post("/admin/clubs/club/", {"action": "renew", "_selected_action": club.pk})
    assert Club.objects.get().invite != club.invite


def test_staff_delete_a_club(admin_client, member, rival):
    club = club_of(member, rival)
    admin_client.post(f"/admin/clubs/club/{club.pk}/delete/", {"post": "yes"})
    assert not Membership.objects.exists()


@pytest.mark.slow
def test_the_last_place_goes_to_one_of_those_who_ask_at_once(transactional_db):
    crowd(club := club_of(make_member("ada")), 198)
    askers = [make_member(f"p{number}") for number in range(4)]
    answers = at_once(*(lambda asker=asker: membership.join(asker.pk, club.invite) for asker in askers))
    assert (club.memberships.count(), sum(isinstance(answer, Refused) for answer in answers)) == (200, 3)


@pytest.mark.slow
@pytest.mark.parametrize("tool", [membership.hand_over, membership.remove, lambda *ids: deleting.delete(ids[0])])
def test_a_club_keeps_one_owner_when_its_next_owner_is_deleted_at_the_same_moment(transactional_db, tool):
    for turn in range(4):
        owner, heir, third = (make_member(f"{name}{turn}") for name in "abc")
        club = club_of(owner, heir, third)
        ids = owner.pk, club.pk, heir.memberships.get().pk
        answer, deletion = at_once(lambda ids=ids: tool(*ids), lambda heir=heir: deleting.delete(heir.pk))
        assert answer in (None, True) or isinstance(answer, Refused)
        assert deletion is True
        assert Player.objects.filter(user__username=owner_of(club)).exclude(pk=heir.pk).exists()
