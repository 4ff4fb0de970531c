"""A club's questions and refusals have addresses that Back and a reload can fetch again."""

import pytest

from clubs.models import Club
from tests.clubs.helpers import browser_of, challenge_of, club_of, scored

QUESTIONS = {
    "renew": "Renew the invite link?",
    "remove": "Remove <bdi>rival</bdi>?",
    "hand-over": "Make <bdi>rival</bdi> the owner?",
    "delete": "Delete <bdi>Lunch</bdi>?",
    "leave": "Leave <bdi>Lunch</bdi>?",
}


@pytest.fixture
def club(member, rival):
    return club_of(member, rival)


@pytest.fixture
def form(club, rival):
    return {"member": rival.memberships.get().pk}


@pytest.mark.parametrize("tool", QUESTIONS)
def test_an_unconfirmed_post_is_redirected_to_its_question(signed_in, club, form, tool):
    question = signed_in.post(f"/clubs/{club.pk}/{tool}/", form).url
    assert QUESTIONS[tool] in signed_in.get(question).text


@pytest.mark.parametrize("tool", QUESTIONS)
def test_a_get_confirms_nothing(signed_in, club, form, tool):
    before = list(Club.objects.values("invite", "memberships", "memberships__is_owner"))
    signed_in.get(f"/clubs/{club.pk}/{tool}/", {**form, "confirmed": "yes"})
    assert list(Club.objects.values("invite", "memberships", "memberships__is_owner")) == before


@pytest.mark.parametrize(
    ("tool", "page"), [("remove", "{}/members/"), ("hand-over", "{}/members/"), ("delete", ""), ("leave", "")]
)
def test_back_to_an_answered_question_goes_on_quietly_to_a_page_that_exists(signed_in, club, form, tool, page):
    signed_in.post(path := f"/clubs/{club.pk}/{tool}/", {**form, "confirmed": "yes"}, follow=True)
    answer = signed_in.get(path, form, follow=True)
    assert answer.redirect_chain == [(f"/clubs/{page.format(club.pk)}", 302)]
    assert list(answer.context["messages"]) == []


def test_a_stranger_is_asked_nothing_about_a_club(club):
    assert browser_of(None).get(f"/clubs/{club.pk}/delete/").url == "/clubs/"


def test_the_question_before_a_withdrawal_stands_until_it_is_answered(signed_in, member):
    path = f"/challenges/{challenge_of(scored(member, 'sprint', 900)).key}/withdraw/"
    assert "Withdraw the challenge?" in signed_in.get(path).text
    signed_in.post(path, {"confirmed": "yes"})
    assert signed_in.get(path).url == "/clubs/"


@pytest.mark.parametrize("path", ["/clubs/new/", "/clubs/{}/rename/"])
@pytest.mark.parametrize(("name", "cause"), [("x" * 5000, "40 characters"), ("", "required")], ids=["long", "empty"])
def test_a_refused_name_is_explained_at_an_address_that_can_be_fetched(signed_in, club, path, name, cause):
    refusal = signed_in.post(path.format(club.pk), {"name": name}).url
    assert cause in signed_in.get(refusal).context["form"].errors["name"][0]


def test_the_address_of_the_rename_form_leads_to_that_form(signed_in, club):
    assert signed_in.get(f"/clubs/{club.pk}/rename/").url == f"/clubs/{club.pk}/members/"
