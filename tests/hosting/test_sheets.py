"""Accounts in bulk, and their first passwords."""

import re
import uuid

import pytest
from django.contrib.auth.models import Permission

from accounts.models import User
from hosting import sheets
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
        ("Seán O’Brien\rAnne-Marie", ["Sean_OBrien", "Anne-Marie"]),
        ("氏名\n山田\u3000太郎\nｓａｔｏ", ["山田_太郎", "sato"]),
        ("1001\n1002", ["1001", "1002"]),
        ("Class 7B,,\nPrinted,1 May\nFirst name,Surname,House\nAda,Lovelace,Red\nAlan,Turing,Blue", BOTH),
        ("sep=;\nName;House\nAda Lovelace;Red\nAlan Turing;Blue", BOTH),
        ("Name\nAda Lovelace\nName\nAlan Turing", BOTH),
        ("First name,Last name,Class", []),
        ("ada\nPupil\nalan", ["ada", "Pupil", "alan"]),
        ("Name\tUsername\nMira Holt\tmholt\nTomas Vell\t", ["Mira_Holt", "Tomas_Vell"]),
        ("Student Name\nHolt, Mira", ["Holt_Mira"]),
        ("Student Name\nHolt, Mira\nVell, Tomas", ["Holt_Mira", "Vell_Tomas"]),
        ("Preferred name\tSurname\nAda\tLovelace\nAlan\tTuring", BOTH),
        ("Forename(s)\tSurname\nAda\tLovelace\nAlan\tTuring", BOTH),
        ("名字\t名前\n山田\t太郎", ["山田_太郎"]),
        ("First\tLast\nAda\tLovelace\nAlan\tTuring", BOTH),
        ("番号\t生徒氏名\t性別\n1\t山田 太郎\t男", ["山田_太郎"]),
        ("Class 8A\nName\nAda Lovelace\nAlan Turing", BOTH),
        ('Name\tNotes\nMira Holt\t"Sits at front\nNeeds large print"', ["Mira_Holt"]),
        ("Mira\tJane\tHolt", ["Mira_Jane_Holt"]),
        ("1\tMira\tHolt\t2 Mar 2014", ["Mira_Holt"]),
        ("1 Ada Lovelace\n2 Alan Turing", BOTH),
        ("Nguyễn Văn An\nĐặng Søren", ["Nguyen_Van_An", "Dang_Soren"]),
        ("葛\U000e0100西 舞", ["葛西_舞"]),
        ("Ada\tStudent\nAlan\tStudent", ["Ada_Student", "Alan_Student"]),
    ],
)
def test_the_first_guess_reads_a_list_as_people_copy_it(admin_client, pasted, usernames):
    form = paste(admin_client, pasted).context["form"]
    assert (form.usernames, form.refused_count) == (usernames, 0)


def paste(client, names, **more):
    fields = {"sheet": uuid.UUID(int=1), "label": "7B", "names": names, "plain_letters": "on", **more}
    return client.post(ADD, fields, follow=True)


def tick(client, names, **more):
    """Check a list, then send it again with other ticks."""
    return paste(client, names, ticked_for=paste(client, names).context["form"].fingerprint, **more)


def test_a_row_that_the_guess_leaves_out_is_still_shown(admin_client):
    page = paste(admin_client, "Class 8A\nName\nAda").text
    assert "Class 8A" in page.partition("<table>")[2]
    assert page.count("Left out") == 2


def test_staff_choose_other_columns_and_rows(admin_client):
    form = tick(admin_client, "Name\tHouse\nAda\tRed\nAlan\tBlue", column=[0, 1], row=[2]).context["form"]
    assert form.usernames == ["Alan_Blue"]


def test_ticks_made_for_another_list_are_not_applied(admin_client):
    assert paste(admin_client, "bea\ncyd", ticked_for="old", row=[0]).context["form"].usernames == ["bea", "cyd"]


def test_unticking_a_row_and_pressing_make_makes_the_rest(admin_client):
    tick(admin_client, "bea\ncyd", column=[0], row=[1], make="bea cyd")
    assert [slip.user.username for slip in Sheet.objects.get().slips.all()] == ["cyd"]


def test_accents_stay_if_plain_letters_is_unticked(admin_client):
    assert paste(admin_client, "Seán", plain_letters="").context["form"].usernames == ["Seán"]


def test_a_name_that_a_stranger_could_not_have_gets_a_warning_and_an_account(admin_client):
    form = paste(admin_client, pasted := "Ian Li\nLan Li\nKike Ruiz\nTom Staff").context["form"]
    assert [row.username.text for row in form.rows if row.username.warning] == ["Lan_Li", "Kike_Ruiz", "Tom_Staff"]
    assert len(paste(admin_client, pasted, make=" ".join(form.usernames)).context["slips"]) == 4


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("ADA", "is taken"),
        ("bea\nBea", "already has “Bea”"),
        ("=SUM(A1)", "cannot have “=”"),
        ("x" * 41, "at most 40"),
        ('"bea\ncyd', "quotation mark"),
        ("Name\tHouse\nbea\tRed\n\tBlue", "are empty in this row"),
    ],
)
def test_a_refused_name_is_given_with_its_cause_before_anything_is_made(admin_client, member, pasted, cause):
    answer = paste(admin_client, pasted)
    assert cause in answer.text
    assert (answer.context["form"].refused_count, Sheet.objects.count()) == (1, 0)


@pytest.mark.parametrize(
    ("pasted", "words"), [("a\n" * 221, "That is 221 rows"), ("a," * 50, "51 columns"), (" \n", "no names")]
)
def test_too_large_or_empty_a_list_is_refused(admin_client, pasted, words):
    assert words in paste(admin_client, pasted).text


def test_a_cell_that_normalising_makes_huge_is_refused(admin_client):
    assert "Line 2 is far too long" in paste(admin_client, "bea\n" + "\ufdfa" * 8000).text


def test_more_than_200_names_make_no_sheet(admin_client):
    names = [f"pupil{number}" for number in range(201)]
    assert "that is 201 names" in paste(admin_client, "\n".join(names), make=" ".join(names)).text


def test_a_list_that_changed_since_it_was_checked_says_that_nothing_was_made(admin_client):
    page = paste(admin_client, "bea\ncyd", make="bea").text
    assert "Nothing was made yet" in page
    assert "Make 2 accounts" in page
    assert not Sheet.objects.exists()


def test_an_account_made_by_mistake_can_be_deleted_which_frees_its_name(admin_client):
    sheets.make(Sheet(label="7B"), ["bea"])
    admin_client.post(f"/admin/accounts/user/{User.objects.get(username='bea').pk}/delete/", {"post": "yes"})
    assert paste(admin_client, "bea").context["form"].usernames == ["bea"]


def test_an_account_that_was_used_is_not_deleted_with_the_unused(admin_client, given):
    sheets.make(Sheet(label="7C"), ["cyd"])
    chosen = User.objects.filter(is_staff=False).values_list("pk", flat=True)
    admin_client.post(
        "/admin/accounts/user/", {"action": "delete_selected", "_selected_action": [*chosen], "post": "yes"}
    )
    assert User.objects.filter(username="bea").exists()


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
