"""The study board: its answers, what it stores, and the boards that it will not discuss."""

import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.utils import timezone

from coach.models import StudiedPosition
from coach.positions.codes import code_of, read_code
from coach.positions.orientations import ORIENTATIONS, standard_form
from coach.tasks import study_position
from games import log
from games.engine import MODES, move, replay, slide
from games.models import Run, TaskRetry
from play import flow
from server import pruning
from tests.browser.rooms import begin_round, end_round, room_of, run_of
from tests.helpers import act, board, insert_run, legal_moves, play_out, start, work

HTMX = {"HX-Request": "true"}
TIGHT = board("2 4 8 16 / 32 64 128 512 / 16 32 64 256 / 8 128 256 .")
REFUSED = "still playing"


def figures(client, cells):
    return client.get(f"/study/{code_of(cells)}/figures/", headers=HTMX)


def answered(cells):
    """As if someone else had asked."""
    advice = {"best": "L", "options": {"L": {"figure": 12.4, "loss": 0, "loses_nothing": True}}, "line": []}
    StudiedPosition.objects.create(code=code_of(standard_form(cells)), advice=advice)


def study(capsys, *arguments):
    call_command("study", *arguments)
    return capsys.readouterr().out


def played(player, mode="classic", moves=80):
    run = start(player, mode, seed=7) if mode == "classic" else start(player, mode)
    act(run, legal_moves(run, moves))
    return run


@pytest.mark.bots
def test_every_orientation_gets_its_own_directions_from_one_answer(client, db):
    assert "data-pending" in figures(client, TIGHT).text
    work("Positions to study")
    best = figures(client, TIGHT).context["answer"].report["best"]
    for orientation in ORIENTATIONS:
        assert figures(client, orientation.turn(TIGHT)).context["answer"].report["best"] == orientation.way(best)
    assert StudiedPosition.objects.count() == 1


def test_a_line_that_merges_two_of_the_largest_tiles_is_shown(client, db):
    cells, merged = standard_form(board("65536 65536 . .")), code_of(board("131072 2 . ."))
    advice = {"best": "L", "options": {}, "line": [{"move": "L", "code": merged}]}
    StudiedPosition.objects.create(code=code_of(cells), advice=advice)
    assert f"L{merged}" in figures(client, cells).text


def test_a_move_that_makes_too_large_a_tile_is_told_so(client, db):
    response = figures(client, board("131072 2 . ."))
    assert "The largest tile that you can study" in response.context["answer"].advice.words


@pytest.mark.bots
def test_each_step_of_the_line_is_a_move_and_one_new_tile(capsys):
    cells = board("4 2 . . / 8 4 2 . / 64 32 16 . / 65536 1024 256 128")
    line = json.loads(study(capsys, code_of(cells), "--json"))["line"]
    assert len(line) == 20
    for step in line:
        slid, cells = slide(cells, step["move"]).cells, read_code(step["code"])
        assert [(old, new) for old, new in zip(slid, cells, strict=True) if old != new] in ([(0, 2)], [(0, 4)])


@pytest.mark.bots
def test_the_command_gives_the_pages_figures_for_each_open_direction(client, db, capsys):
    figures(client, TIGHT)
    work("Positions to study")
    report = json.loads(study(capsys, code_of(TIGHT), "--json"))
    assert report["options"].keys() == {"D", "R"}
    assert report == figures(client, TIGHT).context["answer"].report


@pytest.mark.bots
def test_the_command_prints_a_table(capsys):
    assert "Risk of game over within 100 moves" in study(capsys, code_of(TIGHT))


@pytest.mark.parametrize(
    ("code", "cause"), [("12", "this has 1"), ("0" * 16, "is empty"), ("1212212112122121", "Game over")]
)
def test_the_command_names_what_is_wrong(code, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("study", code)


def test_a_visitor_leaves_only_the_position(client, db):
    client.get("/study/")
    before = {model: model._base_manager.count() for model in apps.get_models()}
    client.get(f"/study/{code_of(TIGHT)}/")
    figures(client, TIGHT)
    assert [model for model, rows in before.items() if model._base_manager.count() != rows] == [StudiedPosition]
    assert "sessionid" not in client.cookies


def test_a_known_position_costs_a_visitor_one_query_after_the_check_for_members_only(
    client, db, django_assert_num_queries
):
    answered(TIGHT)
    figures(client, TIGHT)
    with django_assert_num_queries(2):
        assert "12%" in figures(client, TIGHT).text


def test_without_javascript_the_page_reloads_until_it_has_the_figures(client, db):
    assert 'http-equiv="refresh"' in client.get(f"/study/{code_of(TIGHT)}/figures/").text


def test_a_pasted_position_leads_to_its_address(client, db):
    response = client.get("/study/", {"text": "2 4 8 16 / 32 64 128 512 / 16 32 64 256 / 8 128 256 0"})
    assert response.url == f"/study/{code_of(TIGHT)}/"


def test_a_paste_that_cannot_be_read_keeps_the_board_and_the_text(client, db):
    response = client.get(f"/study/{code_of(TIGHT)}/", {"text": "<b>3"})
    assert response.status_code == 400
    assert response.context["cells"] == TIGHT
    assert "&lt;b&gt;3</textarea>" in response.text


def test_an_address_with_a_bad_code_says_what_is_wrong(client, db):
    response = client.get("/study/123/")
    assert response.status_code == 404
    assert "This one has 3" in response.text


def test_a_locked_board_is_not_sent_to_the_coach(client, db):
    assert "Game over" in figures(client, read_code("1212212112122121")).text
    assert not StudiedPosition.objects.exists()


def test_only_new_positions_count_toward_the_limit(client, db, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"new positions": (1, 60)}
    figures(client, TIGHT)
    assert "Too many new positions" in figures(client, board("2 2 . .")).text
    assert "thinking" in figures(client, TIGHT).text


def test_a_position_that_was_given_up_stops_the_wait(client, db):
    figures(client, TIGHT)
    TaskRetry.objects.create(task=study_position.name, key=StudiedPosition.objects.get().pk, failed_at=timezone.now())
    assert "data-pending" not in figures(client, TIGHT).text


@pytest.mark.parametrize(("days", "kept"), [(29, True), (31, False)])
def test_a_position_is_kept_for_30_days(db, days, kept):
    answered(TIGHT)
    list(pruning.delete_old(timezone.now() + timedelta(days=days)))
    assert StudiedPosition.objects.exists() == kept


@pytest.mark.parametrize("mode", ["classic", "sprint", "daily"])
def test_a_board_in_play_is_refused_in_any_orientation_though_its_answer_is_known(signed_in, member, mode):
    cells = played(member, mode, 30).state.cells
    answered(cells)
    for orientation in ORIENTATIONS:
        assert REFUSED in figures(signed_in, orientation.turn(cells)).text


def test_a_challenges_board_is_refused(signed_in, member):
    run = insert_run(member, MODES["sprint"], 7, kind="challenge")
    assert REFUSED in figures(signed_in, run.state.cells).text


@pytest.mark.parametrize("move_count", [0, 10, 79])
def test_an_earlier_board_of_a_run_in_play_is_refused(signed_in, member, move_count):
    record = log.record_of(played(member)).first(move_count)
    assert REFUSED in figures(signed_in, replay(record).cells).text


@pytest.mark.parametrize("unsaved", [1, 6])
def test_a_board_a_few_unsaved_moves_ahead_is_refused(signed_in, member, unsaved):
    run = played(member)
    state = run.state
    for way in legal_moves(run, unsaved, "URLD"):
        state = move(state, run.seed, way)
    assert REFUSED in figures(signed_in, state.cells).text


def test_a_rooms_board_is_refused_until_the_round_ends_though_the_run_has(signed_in, member):
    room = room_of(member)
    begin_round(room)
    opening = run_of(member).state.cells
    Run.objects.update(status="finished", ended_at=timezone.now())
    assert REFUSED in figures(signed_in, opening).text
    end_round(room)
    assert "thinking" in figures(signed_in, opening).text


def test_a_board_is_discussed_once_its_run_has_ended(signed_in, member):
    run = played(member)
    cells = run.state.cells
    play_out(run)
    assert "thinking" in figures(signed_in, cells).text


def test_a_practice_runs_board_is_discussed(signed_in, member):
    assert "thinking" in figures(signed_in, flow.practise_position(member.pk, TIGHT).run.state.cells).text


def test_another_players_board_is_discussed(signed_in, guest):
    assert "thinking" in figures(signed_in, played(guest).state.cells).text


def test_playing_it_out_deals_fresh_tiles_each_time(client, db):
    for _ in range(2):
        client.post(f"/study/{code_of(TIGHT)}/play/")
    first, second = Run.objects.practice()
    assert first.state.cells == second.state.cells == TIGHT
    assert first.seed != second.seed


def test_a_board_in_play_cannot_be_played_out(signed_in, member):
    assert REFUSED in signed_in.post(f"/study/{code_of(played(member).state.cells)}/play/", follow=True).text
    assert not Run.objects.practice().exists()


def test_practice_from_a_set_position_gets_no_hint_on_a_board_in_play(signed_in, member):
    practice = flow.practise_position(member.pk, played(member).state.cells).run
    assert REFUSED in signed_in.post(f"/games/{practice.pk}/hint/", headers=HTMX).text


def test_try_from_here_on_fresh_tiles_keeps_the_board_and_the_way_back(signed_in, member):
    run = play_out(start(member, seed=7))
    cells = replay(log.record_of(run).first(40)).cells
    signed_in.post(f"/games/{run.pk}/try/fresh/", {"move_count": 40, "cells": ",".join(map(str, cells))})
    practice = Run.objects.practice().get()
    assert practice.state.cells == cells
    assert practice.seed != run.seed
    assert practice.origin_url == f"/games/{run.pk}/replay/?move=40"


@pytest.mark.parametrize("cells", ["", "2,2", "3" + ",0" * 15, "65536" + ",0" * 15])
def test_try_from_here_refuses_what_cannot_be_a_board_of_the_run(signed_in, member, cells):
    run = play_out(start(member, seed=7))
    assert signed_in.post(f"/games/{run.pk}/try/fresh/", {"move_count": 4, "cells": cells}).status_code == 400
