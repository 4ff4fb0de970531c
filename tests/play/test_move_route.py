"""The page's own move route, with and without htmx."""

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player, User
from games.models import Run
from play import flow
from play.sync.batches import FINISHES_RUN, STARTS_RUN
from tests.helpers import LAST_MOVE, act, arrange, legal_moves, markup, start, vectors
from tests.play import journal
from trophies.models import Trophy

pytestmark = pytest.mark.both_databases


def send(client, run, moves, **fields):
    return journal.send(client, run.pk, moves=moves, **{"revision": run.revision, **fields})


def test_a_batch_is_answered_with_the_run_as_the_server_has_it(signed_in, member):
    response = send(signed_in, start(member, cells="16 16 . ."), "l")
    assert journal.told(response)["state"][:3] == [member.runs.get().cells, 32, 1]


def test_a_batch_is_answered_with_the_boards_partial(signed_in, member):
    html = markup(send(signed_in, start(member, cells="16 16 . ."), "l"))
    assert "<html" not in html
    assert f'data-cells="{",".join(map(str, member.runs.get().cells))}" data-score="32" data-move-count="1"' in html


def test_a_batch_is_answered_with_its_trophies(signed_in, member):
    assert "A little seed" in send(signed_in, start(member, cells="16 16 . ."), "l").text


def test_the_answer_to_a_finish_holds_the_whole_result(client, rival):
    client.force_login(rival.user)
    html = send(client, start(rival, "sprint", cells=LAST_MOVE), "L", finish=1, result=1).text
    assert all(words in html for words in ("Run finished", "Rank pending", "You and the bots", "new trophies"))
    assert "aftermath" not in html


def test_a_page_that_does_not_ask_for_the_whole_result_is_told_where_its_details_are(signed_in, member):
    run = start(member, "sprint", cells=LAST_MOVE)
    assert f'hx-get="/games/{run.pk}/aftermath/"' in send(signed_in, run, "L", finish=1).text
    assert "You and the bots" in signed_in.get(f"/games/{run.pk}/aftermath/").text


@pytest.mark.parametrize(
    ("moves", "fields", "status", "cause"),
    [
        ("LX", {}, 400, "Move 2 is 'X'"),
        ("LR" * 501, {}, 400, "at most 1,000 moves"),
        ("L", {"revision": "soon"}, 400, "revision must be a whole number"),
        ("L", {"revision": 3}, 422, "refused"),
        ("Z", {}, 422, "nothing to undo"),
    ],
    ids=["letter", "size", "revision", "gap", "undo"],
)
def test_a_bad_batch_names_its_cause_and_changes_nothing(signed_in, member, moves, fields, status, cause):
    response = send(signed_in, start(member), moves, **fields)
    assert response.status_code == status
    assert cause in response.text
    assert member.runs.get().revision == 0


def test_an_ended_run_answers_409_with_its_result(signed_in, member):
    act(run := start(member, "sprint", cells=LAST_MOVE), "L")
    response = send(signed_in, run, "R")
    assert response.status_code == 409
    assert "This run had already ended" in response.text
    assert "Run finished" in response.text


def test_moves_for_another_players_run_are_404(signed_in, guest):
    run = start(guest)
    assert send(signed_in, run, "LR").status_code == 404
    assert guest.runs.get().revision == 0


def test_moves_without_a_player_are_401(client, guest):
    run = start(guest)
    assert send(client, run, "LR").status_code == 401
    assert guest.runs.get().revision == 0


def test_without_javascript_undo_asks_first_until_told_not_to(signed_in, member):
    for asks in (True, False):
        run = start(member)
        act(run, legal_moves(run, 1))
        url, body = f"/games/{run.pk}/moves/", {"revision": 1, "moves": "Z"}
        assert signed_in.post(url, body).url.endswith("/ask/undo/") == asks
        signed_in.post(url, {**body, "confirmed": "yes", "stop_asking": "on"})
        assert member.runs.get(pk=run.pk).revision == 2


def test_without_javascript_2048_is_celebrated_once(signed_in, member):
    run = start(member, cells="1024 1024 . .")
    assert 'made-it" open' in signed_in.post(f"/games/{run.pk}/moves/", {"revision": 0, "moves": "L"}, follow=True).text
    assert 'made-it" open' not in signed_in.get("/play/classic/").text


def queries(client, run, moves):
    with CaptureQueriesContext(connection) as made:
        assert send(client, run, moves).status_code == 200
    run.refresh_from_db()
    return [query["sql"] for query in made if "SAVEPOINT" not in query["sql"]]


@pytest.mark.parametrize("size", [1, 10, 1000])
@pytest.mark.parametrize("earlier", [1, 3000])
def test_a_request_makes_at_most_fourteen_queries_whatever_the_batch_or_the_run(signed_in, member, size, earlier):
    run = start(member, "relaxed", seed=11)
    moves = vectors("long-relaxed")["moves"]
    act(run, moves[: earlier - 1])
    queries(signed_in, run, moves[earlier - 1])
    made = queries(signed_in, run, moves[earlier : earlier + size])
    assert run.move_count == earlier + size
    # Eight at most; a chunk of log; a first total; four to award any number of trophies.
    assert len(made) <= 14, made
    assert not any(sql.startswith("SELECT") and "logchunk" in sql for sql in made)


def test_a_finish_with_its_last_moves_checks_trophies_once(signed_in, member):
    send(signed_in, start(member, "sprint", cells=LAST_MOVE), "L", finish=1)
    run = start(member, "sprint", cells=LAST_MOVE)
    assert len([sql for sql in queries(signed_in, run, "L") if "trophies_trophy" in sql]) == 1
    assert not run.is_open


@pytest.mark.parametrize("extras", [0, 270])
def test_trophies_cost_a_move_that_earns_nothing_at_most_two_queries(signed_in, member, monkeypatch, extras):
    monkeypatch.setattr("play.sync.plain_batches.deliver", lambda *arguments: None)  # It needs none for them.
    Trophy.objects.bulk_create(Trophy(name=f"T{n}", measure="score", threshold=10**6 + n) for n in range(extras))
    run = start(member, cells="2 2 4 8 / 2 2 . .")
    queries(signed_in, run, "L")
    with_trophies = len(queries(signed_in, run, "L"))
    monkeypatch.setattr("trophies.awarding.after_play", lambda *arguments: [])
    assert 0 < with_trophies - len(queries(signed_in, arrange(run, "2 2 . ."), "L")) <= 2


@pytest.mark.parametrize(
    "change",
    [
        lambda: User.objects.update(password="changed"),
        lambda: User.objects.update(is_active=False),
        lambda: Session.objects.all().delete(),
        lambda: Session.objects.update(expire_date=timezone.now()),
    ],
    ids=["password", "deactivated", "signed out", "lapsed"],
)
def test_whatever_ends_a_sign_in_stops_the_very_next_move(signed_in, member, change):
    run = start(member)
    queries(signed_in, run, legal_moves(run, 1))
    change()
    assert send(signed_in, run, legal_moves(run, 1)).status_code == 401


def test_the_compiled_queries_read_each_field_as_the_orm_does(signed_in, member):
    act(ended := start(member, "sprint", cells=LAST_MOVE), "L")
    act(run := flow.try_from(member.pk, ended.pk, 0).run, legal_moves(run, 3))
    user = signed_in.get("/help/").wsgi_request.user
    for row in (
        Player.objects.lock(member.pk),
        Run.objects.lock(member.pk, run.pk),
        Run.objects.lock(member.pk, ended.pk),
        user,
    ):
        for name, value in row.__class__.objects.values().get(pk=row.pk).items():
            assert repr(getattr(row, name)) == repr(value)


@pytest.mark.parametrize(("fields", "finishes"), [({}, False), ({"finish": 1}, True), ({"batch": "finish=1"}, False)])
def test_the_view_tells_the_pacing_of_a_finish(signed_in, member, fields, finishes):
    assert send(signed_in, start(member), "", **fields).wsgi_request.environ[FINISHES_RUN] is finishes


def test_the_view_tells_the_pacing_of_a_start(signed_in, member):
    run = start(member)
    response = send(signed_in, run, "", ticket="signed", mode=run.mode, seed=run.seed)
    assert response.wsgi_request.environ[STARTS_RUN]
