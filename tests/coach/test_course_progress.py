"""The home corner and the lessons done, which travel with the settings."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from profiles import guest_merge
from profiles.export import export


def save(client, **fields):
    return client.post("/settings/switch/", {**fields, "owner": 0})


@pytest.mark.parametrize("address", ["/learn/", "/learn/1/", "/learn/5/"])
def test_looking_at_the_course_stores_nothing(client, db, address):
    assert client.get(address).status_code == 200
    assert not Player.objects.exists()


def test_a_visitor_who_finishes_a_lesson_becomes_a_guest(client, db):
    save(client, lessons_done="1")
    assert Player.objects.get().lessons_done == "1"


def test_a_lesson_counts_as_play_so_that_its_guest_is_not_pruned(client, db):
    save(client, home_corner="DL")
    Player.objects.update(last_played_at=timezone.now() - timedelta(days=30))
    save(client, lessons_done="1")
    assert Player.objects.get().last_played_at.date() == timezone.now().date()


def test_a_device_that_is_behind_undoes_no_lesson(signed_in, member):
    save(signed_in, lessons_done="13")
    save(signed_in, lessons_done="12")
    member.refresh_from_db()
    assert member.lessons_done == "123"


def test_a_lesson_that_does_not_exist_is_refused(signed_in):
    assert save(signed_in, lessons_done="16").json() == {"refused": "There is no such lesson."}


def test_a_corner_that_does_not_exist_is_refused(signed_in):
    assert save(signed_in, home_corner="LR").status_code == 422


def test_a_guests_lessons_join_the_accounts(guest, member):
    Player.objects.filter(pk=guest.pk).update(lessons_done="12")
    Player.objects.filter(pk=member.pk).update(lessons_done="24")
    guest_merge.adopt(guest.pk, member.user)
    member.refresh_from_db()
    assert member.lessons_done == "124"


@pytest.mark.parametrize(("accounts", "kept"), [("", "UR"), ("DR", "DR")])
def test_a_guests_corner_is_taken_unless_the_account_has_one(guest, member, accounts, kept):
    Player.objects.filter(pk=guest.pk).update(home_corner="UR")
    Player.objects.filter(pk=member.pk).update(home_corner=accounts)
    guest_merge.adopt(guest.pk, member.user)
    member.refresh_from_db()
    assert member.home_corner == kept


def test_progress_is_in_the_data_download(signed_in, member):
    save(signed_in, lessons_done="2", home_corner="UL")
    player = json.loads("".join(export(member)))["player"]
    assert player["lessons_done"] == "2"
    assert player["home_corner"] == "UL"
