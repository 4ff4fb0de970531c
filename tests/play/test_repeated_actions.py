"""Each action twice, from a stale page, and against a deletion."""

import re
from functools import partial
from urllib.parse import urlencode

import pytest
from django.test import Client

from accounts.models import Player, Token, User
from clubs.models import Club
from games import log, moves
from games.models import Run
from play import flow
from profiles import deleting
from tests.clubs.helpers import club_of
from tests.helpers import PASSWORD, act, at_once, legal_moves, make_member, play_out, play_record, start, vectors, work
from tests.play.test_move_route import send
from tests.profiles.test_guests import moved

HTMX = {"HX-Request": "true", "HX-Current-URL": "http://testserver/settings/"}


def twice(client, page, action, **fields):
    """Two presses of one form's button, each with the cookies that the browser had before either was answered."""
    token = re.search(r'data-csrf="(\w+)"', client.get(page).text)[1]
    body = urlencode({"csrfmiddlewaretoken": token, **fields})

    def press():
        browser = Client(headers={"Accept": "text/html"})
        browser.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
        return browser, browser.post(action, body, "application/x-www-form-urlencoded")

    return at_once(press, press)


def test_sign_up_pressed_twice_is_signed_in_by_either_answer(transactional_db, client):
    client.post("/play/classic/new/")
    for browser, answer in twice(client, "/accounts/signup/", "/accounts/signup/", username="ada", password1=PASSWORD):
        assert (answer.url, str(browser.get("/").context["player"])) == ("/", "ada")
    assert Player.objects.get().runs.count() == 1


def test_new_game_pressed_twice_leaves_one_open_run_and_none_in_the_history(transactional_db, signed_in, member):
    twice(signed_in, "/", "/play/classic/new/")
    assert member.runs.open().count() == 1
    assert not member.runs.scored().exists()


@pytest.mark.both_databases
def test_a_new_club_sent_twice_is_one_club(transactional_db, signed_in):
    answers = twice(signed_in, "/clubs/", "/clubs/new/", name="Lunch")
    assert {answer.url for _, answer in answers} == {f"/clubs/{Club.objects.get().pk}/members/"}


def test_a_new_club_may_have_the_name_of_one_that_others_have_joined(signed_in, member, rival):
    signed_in.post("/clubs/new/", {"name": club_of(member, rival).name})
    assert Club.objects.count() == 2


def test_a_new_token_sent_again_is_refused_and_the_first_still_works(signed_in):
    first, again = (signed_in.post("/settings/tokens/", {"name": "bot"}) for _ in range(2))
    assert "You already have a token with this name." in again.text
    assert Token.matching(first.context["secret"]).get() == Token.objects.get()


def test_delete_for_good_sent_again_leads_to_the_title_page(signed_in):
    for _ in range(2):
        assert signed_in.post("/settings/delete-account/", {"confirmed": "yes", "password": PASSWORD}).url == "/"


def test_delete_for_good_pressed_twice_at_once_deletes_without_an_error(transactional_db, signed_in):
    answers = twice(signed_in, "/settings/", "/settings/delete-account/", confirmed="yes", password=PASSWORD)
    assert sorted(answer.status_code for _, answer in answers) in ([302, 302], [302, 404])
    assert not (User.objects.exists() or Player.objects.exists())


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/settings/delete-account/", {"confirmed": "yes", "password": PASSWORD}),
        ("/settings/rankings/", {"rankings": "leave"}),
        ("/settings/time-zone/", {"time_zone": "Asia/Tokyo"}),
        ("/settings/tokens/", {"name": "bot"}),
        ("/settings/delete-records/", {"confirmed": "yes"}),
        ("/games/{run}/link/", {}),
        ("/games/{run}/review/new/", {}),
        ("/games/{run}/try/", {"move_count": 3}),
        ("/play/sprint/new/", {}),
    ],
)
def test_a_request_that_races_a_deletion_gets_no_error_and_stops_no_deletion(transactional_db, path, fields):
    for turn in range(4):
        player, client = make_member(f"p{turn}", ranked=True), Client()
        run = moved(start(player), 12)
        start(player)
        client.force_login(player.user)
        client.get("/help/")
        answer, deleted = at_once(
            partial(client.post, path.format(run=run.pk), fields), partial(deleting.delete, player.pk)
        )
        assert answer.status_code in (200, 302, 404)
        assert deleted is True or ("delete-account" in path and isinstance(deleted, Player.DoesNotExist))
        assert not (User.objects.exists() or Run.objects.filter(player=player.pk).exists())


def test_a_stale_settings_page_changes_only_what_was_changed_on_it(signed_in, member):
    form = signed_in.get("/settings/").context["form"]
    shown = {field.html_initial_name: field.value() for field in form}
    sent = {field.name: field.value() for field in form if field.value()}
    Player.objects.update(theme="cards", sound=False, hide_undo=True)
    signed_in.post("/settings/", {**shown, **sent, "appearance": "dark"})
    player = Player.objects.get()
    assert (player.theme, player.appearance) == ("cards", "dark")
    assert player.sound is False
    assert player.hide_undo is True


def test_new_game_from_a_stale_page_names_the_run_that_it_would_end(signed_in, member):
    seen = moved(start(member), 12)
    newer = moved(start(member, seed=7), 83)
    question = signed_in.post("/play/classic/new/", {"confirmed": "yes", "replaces": seen.pk}, follow=True).text
    assert f"your Classic run, which is at move 83 with {newer.score} points" in question
    assert member.runs.open().get() == newer
    signed_in.post(
        "/play/classic/new/", {"confirmed": "yes", "replaces": re.search(r'"replaces" value="(.+?)"', question)[1]}
    )
    assert member.runs.get(pk=newer.pk).status == "abandoned"


def test_once_undo_is_hidden_a_form_cannot_undo(signed_in, member):
    run = moved(start(member), 3)
    Player.objects.update(hide_undo=True)
    answer = signed_in.post(f"/games/{run.pk}/moves/", {"revision": 3, "moves": "Z", "confirmed": "yes"}, follow=True)
    assert "Undo is hidden" in answer.text
    assert member.runs.get().assisted is False


@pytest.mark.parametrize("between", [0, 100])
def test_a_batch_id_used_again_at_another_revision_is_a_new_batch(member, between):
    run = start(member, seed=7)
    act(run, first := legal_moves(run, 4), batch="x")
    moved(run, between)
    act(run, legal_moves(run, 3), batch="x")
    assert run.move_count == 7 + between
    assert flow.act(member.pk, run.pk, 0, first, "x").repeated


@pytest.mark.parametrize("path", ["/settings/tokens/", "/settings/rankings/", "/settings/delete-records/"])
def test_an_htmx_request_that_has_lost_its_sign_in_leads_to_the_sign_in_page_and_back(db, client, path):
    assert client.post(path, {"name": "bot"}, headers=HTMX)["HX-Redirect"] == "/accounts/login/?next=/settings/"


def test_a_move_stores_every_field_that_it_changes(member):
    run = start(member, seed=7)
    for actions in (legal_moves(run, 70), "ZZ"):
        in_memory = flow.act(member.pk, run.pk, run.revision, actions, "b").run
        run.refresh_from_db()
        fields = [field.attname for field in Run._meta.concrete_fields if field.name != "undo_base"]
        assert [getattr(run, name) for name in fields] == [getattr(in_memory, name) for name in fields]
        assert run.trail == in_memory.trail


def test_try_from_here_on_a_long_run_replays_nothing_in_the_request(signed_in, member, monkeypatch, settings):
    record = vectors("long-relaxed")
    source = play_record(member, {**record, "moves": record["moves"][: log.QUICK_REPLAY + 10]})
    start(member, "relaxed")
    with monkeypatch.context() as patch:
        patch.delattr(moves, "preview")
        ask = partial(signed_in.post, f"/games/{source.pk}/try/", follow=True)
        assert "Setting up the board" in ask({"move_count": log.QUICK_REPLAY + 1}).text
        assert send(signed_in, member.runs.practice().get(), "LR").status_code == 425
        settings.RATE_LIMITS = {**settings.RATE_LIMITS, "new runs": (0, 60)}
        assert ask({"move_count": 100}).status_code == 429
    work()
    assert log.actions_of(member.runs.practice().get()) == record["moves"][: log.QUICK_REPLAY + 1]


def test_practice_asked_for_twice_is_one_run_until_it_is_played(member):
    source = play_out(start(member, seed=7))
    first, again = (flow.try_from(member.pk, source.pk, 20).run for _ in range(2))
    assert first == again
    moved(first, 1)
    assert flow.try_from(member.pk, source.pk, 20).run != first
    assert member.runs.practice().open().count() == 2
