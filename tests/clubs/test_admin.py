"""Clubs and challenges in the admin, however many players they have."""

import pytest
from django.contrib.auth.models import Permission

from accounts.models import Player, User
from clubs.models import Attempt, Challenge, Club
from games import runs
from games.models import Run
from tests.clubs.helpers import attempt, challenge_of, club_of, crowd, scored


@pytest.fixture
def challenge(rival):
    return challenge_of(scored(rival, "sprint", 900))


@pytest.fixture
def crowded(challenge):
    players = Player.objects.bulk_create(Player() for _ in range(250))
    drafts = Run.objects.bulk_create(runs.draft(player, challenge.run.rules, 7, kind="challenge") for player in players)
    Attempt.objects.bulk_create(Attempt(challenge=challenge, player=run.player, run=run) for run in drafts)
    return challenge


def staff_who_may(client, *codenames):
    user = User.objects.create_user("helper", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    client.force_login(user)
    return client


@pytest.mark.parametrize("page", ["change", "delete"])
def test_a_challenges_page_counts_its_attempts_and_lists_none(admin_client, crowded, page):
    text = admin_client.get(f"/admin/clubs/challenge/{crowded.pk}/{page}/").text
    assert "251" in text
    assert len(text) < 30_000


def test_a_challenges_attempts_are_listed_a_page_at_a_time(client, crowded):
    attempts = f"/admin/clubs/attempt/?challenge__id__exact={crowded.pk}"
    assert attempts in staff_who_may(client, "view_challenge").get(f"/admin/clubs/challenge/{crowded.pk}/change/").text
    assert len(client.get(attempts).context["cl"].result_list) == 100


def test_a_clubs_members_are_listed_a_page_at_a_time(client, member):
    crowd(club := club_of(member), 150)
    members = f"/admin/clubs/membership/?club__id__exact={club.pk}"
    assert members in staff_who_may(client, "view_club").get(f"/admin/clubs/club/{club.pk}/change/").text
    assert len(client.get(members).context["cl"].result_list) == 100


@pytest.mark.parametrize(("permission", "rows"), [("view_club", "attempt"), ("view_challenge", "membership")])
def test_rows_are_closed_to_staff_who_may_not_open_their_parent(db, client, permission, rows):
    assert staff_who_may(client, permission).get(f"/admin/clubs/{rows}/").status_code == 403


def test_deleting_a_club_needs_no_permission_over_its_members(client, member):
    club = club_of(member)
    staff_who_may(client, "view_club", "delete_club").post(f"/admin/clubs/club/{club.pk}/delete/", {"post": "yes"})
    assert not Club.objects.exists()


@pytest.mark.parametrize(("permission", "left"), [("delete_challenge", ""), ("view_club", "Sam")])
def test_staff_who_may_withdraw_challenges_remove_a_nickname_everywhere(client, guest, challenge, permission, left):
    challenge_of(scored(challenge.maker, "sprint", 8))
    for each in Challenge.objects.all():
        attempt(guest, each, "Sam")
    action = {"action": "remove_nickname", "_selected_action": guest.attempts.first().pk}
    staff_who_may(client, "view_challenge", permission).post("/admin/clubs/attempt/", action)
    assert [each.nickname for each in guest.attempts.all()] == [left, left]
