"""A question has an address of its own, so that Back and a reload never need a POST."""

import re

import pytest

from tests.helpers import PASSWORD, act, legal_moves, start


def answer(client, question, **fields):
    """Send the question's form as a browser would."""
    page = client.get(question).text
    hidden = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)">', page))
    return client.post(re.search(r'method="post" action="([^"]+)"', page)[1], hidden | fields)


def played(player, mode="classic"):
    act(run := start(player, mode), legal_moves(run, 10))
    return run


@pytest.fixture
def newcomer(member):
    member.rankings_offered = False
    member.save()
    return member


def test_join_the_rankings_is_asked_at_an_address_and_its_answer_starts_the_run(signed_in, newcomer):
    question = signed_in.post("/play/sprint/new/").url
    assert answer(signed_in, question, rankings="join").url == "/play/sprint/"


def test_back_to_join_the_rankings_leads_to_the_title_page(signed_in, newcomer):
    answer(signed_in, question := signed_in.post("/play/sprint/new/").url, rankings="decline")
    assert signed_in.get(question).url == "/"


@pytest.mark.parametrize(("confirmed", "status"), [("yes", "abandoned"), ("", "playing")])
def test_join_the_rankings_carries_the_agreement_to_end_a_run_only_if_it_was_given(
    signed_in, newcomer, confirmed, status
):
    run = played(newcomer)
    question = signed_in.post("/play/classic/new/", {"replaces": run.pk, "confirmed": confirmed}).url
    answer(signed_in, question, rankings="decline")
    assert newcomer.runs.get(pk=run.pk).status == status


def test_start_a_new_game_is_asked_until_it_is_answered(signed_in, member):
    run = played(member)
    answer(signed_in, question := signed_in.post("/play/classic/new/").url, confirmed="yes")
    assert member.runs.get(pk=run.pk).status == "abandoned"
    assert signed_in.get(question).url == "/"


def test_end_this_daily_is_asked_until_it_is_answered(signed_in, member):
    run = played(member, "daily")
    answer(signed_in, question := signed_in.post(f"/games/{run.pk}/finish/").url, confirmed="yes")
    assert member.runs.get().status == "finished"
    assert signed_in.get(question).url == run.get_absolute_url()


def test_use_undo_is_asked_until_it_is_answered(signed_in, member):
    run = played(member)
    question = signed_in.post(f"/games/{run.pk}/moves/", {"revision": 10, "moves": "Z"}).url
    answer(signed_in, question, confirmed="yes")
    assert member.runs.get().move_count == 9
    assert signed_in.get(question).url == run.get_absolute_url()


@pytest.mark.parametrize("path", ["/settings/delete-records/", "/settings/delete-account/"])
def test_an_unconfirmed_deletion_is_redirected_to_its_question(signed_in, path):
    assert "Delete for good" in signed_in.get(signed_in.post(path).url).text


def test_a_wrong_password_leads_back_to_the_question(signed_in):
    path = "/settings/delete-account/"
    assert answer(signed_in, path, confirmed="yes", password="no").url == path


def test_back_after_deleting_everything_leads_to_the_title_page(signed_in):
    answer(signed_in, path := "/settings/delete-account/", confirmed="yes", password=PASSWORD)
    assert signed_in.get(path).url == "/"
