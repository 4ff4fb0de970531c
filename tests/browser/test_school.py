"""A closed site, from the teacher's list to a pupil's first moves."""

from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import User
from games.models import Run
from tests.browser.conftest import PHONE
from tests.browser.playing import click, press, ready, saved
from tests.helpers import PASSWORD

FIRST = ["Ada", "Alan", "Émilie", "Grace", "Kenji", "Seán"]
LAST = ["Byron", "Hopper", "Ito", "O'Neill", "Turing"]
CLASS = "First name\tSurname\n" + "".join(f"{first}\t{last}\n" for first in FIRST for last in LAST)


def fill(page, **fields):
    for name, text in fields.items():
        page.fill(f"[name={name}]", text)


def make_accounts(teacher):
    click(teacher, "Make accounts")
    fill(teacher, label="Class 7B", names=CLASS + "Ada\tByron\n")
    click(teacher, "Check the list")
    expect(teacher.locator(".pasted")).to_contain_text("already has “Ada_Byron”")
    click(teacher, "Make 30 accounts")
    expect(teacher.locator(".slip")).to_have_count(30)


def test_a_teacher_closes_the_site_and_makes_30_accounts_and_a_pupil_signs_in_and_plays(visit):
    User.objects.create_superuser("teacher", password=PASSWORD)
    teacher = visit("/admin/")
    fill(teacher, username="teacher", password=PASSWORD)
    teacher.keyboard.press("Enter")
    click(teacher, "Site settings")
    teacher.get_by_label("Members only").check()
    teacher.get_by_label("Who can sign up").select_option("closed")
    fill(teacher, name="Hill School", announcement="The final is on Friday.")
    click(teacher, "Save")
    expect(teacher.locator(".overview")).to_contain_text("Only members can see this site. Sign-up is closed.")
    make_accounts(teacher)
    teacher.emulate_media(media="print")
    expect(teacher.locator("#header")).to_be_hidden()
    username, password = teacher.locator(".slip").last.locator("dd").all_inner_texts()

    pupil = visit("/healthz", timezone_id="Asia/Tokyo", **PHONE)
    with pupil.expect_request_finished(lambda request: request.url.endswith(reverse("time-zone"))):
        pupil.goto("/")
    expect(pupil.locator(".brand")).to_have_text("Hill School")
    expect(pupil.get_by_role("link", name="Sign up")).to_have_count(0)
    expect(pupil.locator(".htmx-request")).to_have_count(0)
    expect(pupil.locator("#notices")).to_be_empty()
    fill(pupil, login=username, password=password)
    pupil.keyboard.press("Enter")
    fill(pupil, password1=PASSWORD, password2=PASSWORD)
    click(pupil, "Save and play")
    expect(pupil.locator("#announcement")).to_have_text("The final is on Friday.")
    pupil.locator("form[action='/play/relaxed/new/'] button").first.click()
    ready(pupil)
    press(pupil, "LDRU")
    expect(pupil.locator("#board")).not_to_have_attribute("data-move-count", "0")
    saved(pupil)
    assert Run.objects.get(move_count__gt=0).player.user.username == "Sean_Turing"
