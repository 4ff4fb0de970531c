"""A guided game on the server: from a form, from a ticket, and when its moves diverge."""

import pytest

from coach.course.positions import TIDY_TILES
from games import log, runs
from games.engine import MODES, replay
from games.models import Run
from play import flow
from rankings import records
from tests.helpers import LAST_MOVE, act, board, legal_moves, markup, start
from tests.play.journal import kit, send, send_start, told

TIDY = board(". . . . / 2 . . . / . 4 . . / 256 64 8 .")


def guided(player, cells=TIDY):
    return flow.practise_position(player.pk, cells, guide_corner="DL").run


def begun_offline(client, player, cells=TIDY):
    """A ticket, the run that a browser draws from it, and the fields that say so."""
    ticket = kit(client, player)["tickets"][0]
    run = runs.draft(None, MODES["classic"], ticket["seed"], cells, id=ticket["id"])
    return ticket, run, {"cells": ",".join(map(str, cells)), "corner": "DL"}


def test_a_visitor_starts_a_guided_game_as_a_guest(client, db):
    response = client.post("/learn/guided/")
    run = Run.objects.get()
    assert response.url == run.get_absolute_url()
    assert (run.kind, run.mode, run.guide_corner, run.start) == ("practice", "classic", "DL", [])


@pytest.mark.parametrize(("corner", "square"), [("UL", 0), ("UR", 3), ("DL", 12), ("DR", 15)])
@pytest.mark.parametrize("tile", TIDY_TILES)
def test_a_tidy_start_has_its_tile_in_the_chosen_corner(signed_in, member, tile, corner, square):
    signed_in.post("/learn/guided/", {"tile": tile, "corner": corner})
    run = member.runs.get()
    assert run.cells[square] == run.top_tile == tile


def test_a_form_sent_twice_starts_one_game(signed_in, member):
    for _ in range(2):
        signed_in.post("/learn/guided/", {"tile": 512, "corner": "UR"})
    assert member.runs.count() == 1


@pytest.mark.parametrize(("fields", "cause"), [({"tile": 64}, "256, 512 or 1024"), ({"corner": "X"}, "no such corner")])
def test_a_start_that_is_not_offered_is_refused_and_makes_no_guest(client, db, fields, cause):
    response = client.post("/learn/guided/", fields)
    assert response.status_code == 400
    assert cause in response.text
    assert "guest" not in client.session


def test_a_guided_game_from_a_ticket_leaves_the_open_classic_alone(signed_in, member):
    act(classic := start(member), legal_moves(classic, 20))
    ticket, run, fields = begun_offline(signed_in, member, ())
    answer = send_start(signed_in, ticket, run, legal_moves(run, 30), **fields)
    assert told(answer)["guideCorner"] == "DL"
    assert told(answer)["revision"] == 30
    assert member.runs.recorded().open().get() == classic


def test_a_finished_guided_game_counts_for_nothing(signed_in, member):
    ticket, run, fields = begun_offline(signed_in, member, board(LAST_MOVE))
    assert told(send_start(signed_in, ticket, run, "L", finish=1, **fields))["status"] == "finished"
    assert records.bests_of(member)["classic"] is None
    assert not member.awards.exists()


def test_a_set_position_sent_twice_is_one_run_whose_record_replays(signed_in, member):
    ticket, run, fields = begun_offline(signed_in, member)
    answers = [send_start(signed_in, ticket, run, legal_moves(run, 5), **fields) for _ in range(2)]
    stored = member.runs.get()
    assert log.record_of(stored).start == TIDY
    assert replay(log.record_of(stored)) == stored.state
    assert told(answers[1], "refusal") is None


def test_a_ticket_that_another_tab_spent_on_a_classic_still_keeps_the_guided_game(signed_in, member):
    ticket, run, fields = begun_offline(signed_in, member)
    send_start(signed_in, ticket, run, "")
    send_start(signed_in, ticket, run, "D", **fields)
    assert member.runs.open_guided().get().start == list(TIDY)


@pytest.mark.parametrize("signed", ["", "dead"])
def test_a_guided_game_without_a_good_ticket_is_kept_as_it_was_played(signed_in, member, signed):
    ticket, run, fields = begun_offline(signed_in, member)
    send_start(signed_in, ticket | {"signed": signed}, run, "D", **fields)
    assert member.runs.open_guided().get().cells[12:15] == [256, 64, 8]


@pytest.mark.parametrize("wrong", [{"cells": "2,2"}, {"cells": "3" + ",0" * 15}, {"cells": "x"}, {"mode": "sprint"}])
def test_an_impossible_set_position_is_refused(signed_in, member, wrong):
    ticket, run, fields = begun_offline(signed_in, member)
    assert send_start(signed_in, ticket, run, "D", **fields | wrong).status_code == 400


def test_a_diverged_line_keeps_its_position_and_its_guide(signed_in, member):
    act(run := guided(member), "DL")
    kept = told(send(signed_in, run.pk, 1, "U"), "kept")
    assert kept["startCells"] == list(TIDY)
    assert kept["guideCorner"] == "DL"
    assert log.actions_of(member.runs.get(pk=kept["id"])) == "DU"


def test_the_offline_bundle_brings_the_latest_guided_game(signed_in, member):
    guided(member)
    latest = guided(member)
    assert [run["id"] for run in kit(signed_in, member)["runs"]] == [str(latest.pk)]


def test_without_javascript_a_guided_game_offers_the_coachs_hint(signed_in, member):
    run = guided(member)
    html = markup(signed_in.get(run.get_absolute_url()))
    assert html.count(f'action="/games/{run.pk}/hint/"') == 1
    assert "Without JavaScript no move is held" in html


def test_a_guided_games_result_offers_another_in_place_of_new_game(signed_in, member):
    html = send(signed_in, guided(member, board(LAST_MOVE)).pk, 0, "L", finish=1).text
    assert "Another guided game" in html
    assert "New game" not in html


def test_a_plain_run_names_none_of_the_guides_files(signed_in, member):
    assert "guide" not in signed_in.get(start(member).get_absolute_url()).text
