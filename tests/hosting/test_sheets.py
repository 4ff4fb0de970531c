"""Accounts in bulk, and their first passwords."""

import re
import uuid

import pytest
from django.contrib.auth.models import Permission

from accounts.models import User
from hosting import name_lists, sheets
from hosting.models import Sheet
from tests.helpers import PASSWORD

pytestmark = pytest.mark.django_db
ADD = "/admin/hosting/sheet/add/"
BOTH = ["Ada_Lovelace", "Alan_Turing"]


@pytest.mark.parametrize(
    ("pasted", "usernames"),
    [
        ("\ufeffAda Lovelace \r\n\r\n Alan\u00a0Turing\r\n", BOTH),
        ("Ada\tLovelace\nAlan\tTuring\n\t\n", BOTH),
        ("1\tAda\tLovelace\t7B\tada@school.example\n2\tAlan\tTuring\t7B\t\n", BOTH),
        ("\tFirst name\tSurname\tHouse\n1\tAda\tLovelace\tRed\n2\tAlan\tTuring\tBlue", BOTH),
        ("Name\nAda Lovelace\nAlan Turing", BOTH),
        ("Name;Username\nAda Lovelace;ada\nAlan Turing;alan", ["ada", "alan"]),
        ('"Lovelace, Ada"\n"Turing, Alan"', ["Lovelace_Ada", "Turing_Alan"]),
        ("1. Ada Lovelace\n2) Alan Turing", BOTH),
        ("ada, alan, grace", ["ada", "alan", "grace"]),
        ("Seán O’Brien\rAnne-Marie", ["Seán_OBrien", "Anne-Marie"]),
        ("氏名\n山田\u3000太郎\nｓａｔｏ", ["山田_太郎", "sato"]),
        ("1001\n1002", ["1001", "1002"]),
        ("Class 7B,,\nPrinted,1 May\nFirst name,Surname,House\nAda,Lovelace,Red\nAlan,Turing,Blue", BOTH),
        ("sep=;\nName;House\nAda Lovelace;Red\nAlan Turing;Blue", BOTH),
        ("Name\nAda Lovelace\nName\nAlan Turing", BOTH),
        ("First name,Last name,Class", []),
        ("ada\nPupil\nalan", ["ada", "Pupil", "alan"]),
        ("Ada\tStudent\nAlan\tStudent", ["Ada_Student", "Alan_Student"]),
    ],
)
def test_a_list_is_read_as_people_copy_it(pasted, usernames):
    lines = name_lists.judge(name_lists.people_in(pasted))
    assert [(line.username, line.refusal) for line in lines] == [(name, "") for name in usernames]


def paste(client, names, **more):
    return client.post(ADD, {"sheet": uuid.UUID(int=1), "label": "7B", "names": names, **more}, follow=True)


def test_each_refused_name_is_given_with_its_cause_before_anything_is_made(admin_client, member):
    answer = paste(admin_client, f"ADA\nbea\nBea\nmoderator\n=SUM(A1)\n{'x' * 41}")
    causes = ["is taken", "already has “bea”", "is reserved", "cannot have “=”", "at most 40"]
    assert all(cause in line.refusal for cause, line in zip(causes, answer.context["refused"], strict=True))
    assert all(cause in answer.text for cause in causes)
    assert (answer.context["usernames"], Sheet.objects.count()) == (["bea"], 0)


@pytest.mark.parametrize(("pasted", "words"), [("a\n" * 201, "That is 201 names"), ("Name\n \n", "no names")])
def test_too_long_or_empty_a_list_is_refused(admin_client, pasted, words):
    assert words in paste(admin_client, pasted).text


def test_a_list_that_changed_since_it_was_checked_is_shown_again(admin_client):
    assert "Make 2 accounts" in paste(admin_client, "bea\ncyd", make="bea").text
    assert not Sheet.objects.exists()


def test_making_twice_gives_the_same_sheet(admin_client):
    first, second = (paste(admin_client, "bea\ncyd", make="bea cyd").context["slips"] for _ in range(2))
    assert first == second
    assert [name for name, password in first if re.fullmatch(r"\w{4}-\w{4}-\w{4}", password)] == ["bea", "cyd"]
    assert first[0][1] != first[1][1]


@pytest.fixture
def given(client):
    """The first password of a pupil who has just signed in with it."""
    sheets.make(sheet := Sheet(label="7B"), ["bea"])
    password = sheets.passwords(sheet)[0][1]
    client.post("/accounts/login/", {"login": "Bea", "password": password})
    return password


def choose(client, password):
    return client.post("/accounts/first-password/?next=/stats/", {"password1": password, "password2": password})


def test_nothing_works_until_the_first_password_is_changed(client, given):
    assert client.get("/stats/").url == "/accounts/first-password/?next=/stats/"
    assert client.post("/api/v1/games/", {"mode": "classic"}).status_code == 401
    assert "the password you were given" in choose(client, given).text
    assert choose(client, PASSWORD).url == "/stats/"
    assert client.get("/stats/").status_code == 200
    assert sheets.passwords(Sheet.objects.get()) == [("bea", "")]


def test_the_page_for_a_first_password_changes_no_later_one(client, given):
    choose(client, PASSWORD)
    choose(client, "somebody else's")
    assert User.objects.get().check_password(PASSWORD)


def test_a_sheet_shows_no_password_that_would_not_work(given, settings):
    settings.SECRET_KEY = "another"
    assert sheets.passwords(Sheet.objects.get()) == [("bea", "")]


def test_sheets_need_their_permission_and_open_no_staff_account(signed_in, member):
    sheets.make(sheet := Sheet(label="7B"), ["bea"])
    User.objects.update(is_staff=True)
    page = f"/admin/hosting/sheet/{sheet.pk}/change/"
    assert [signed_in.get(path).status_code for path in (ADD, page)] == [403, 403]
    member.user.user_permissions.add(Permission.objects.get(codename="add_sheet"))
    assert signed_in.get(page).context["slips"] == []


def test_deleting_a_sheet_keeps_its_accounts(admin_client, given):
    admin_client.post(f"/admin/hosting/sheet/{Sheet.objects.get().pk}/delete/", {"post": "yes"})
    assert not Sheet.objects.exists()
    assert User.objects.get(username="bea").check_password(given)
