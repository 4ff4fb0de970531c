"""Importing is no way to get the coach's help on a run that counts."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from coach.fairness import why_no_hint, why_no_import
from coach.models import Drill
from dailies.models import Puzzle
from dailies.status import DailyStatus
from games import log
from games.formats import verse
from games.models import Review
from play import flow
from tests.browser.rooms import begin_round, room_of, run_of
from tests.coach.reports import FAULTS, report_on, reviewed
from tests.formats.samples import imported, played, with_own_tiles
from tests.helpers import act, legal_moves, play_out, start

pytestmark = pytest.mark.django_db
IN_PLAY = "still in play"


@pytest.fixture
def run(member):
    act(run := start(member), legal_moves(run, 40))
    return run


def test_a_run_in_play_cannot_be_saved_and_imported(signed_in, member, run):
    saved = signed_in.get(f"/games/{run.pk}/replay.vrs").text
    assert IN_PLAY in signed_in.post("/import/", {"text": saved}).text
    assert signed_in.post("/api/v1/imports/", saved, content_type="text/plain").status_code == 409
    assert not member.runs.imported().exists()


def test_an_earlier_part_of_a_run_in_play_waits_too(member, run):
    assert IN_PLAY in why_no_import(member, with_own_tiles(log.record_of(run).first(5)))


def test_a_game_through_a_mirror_image_of_the_board_in_play_waits(member, run):
    assert IN_PLAY in why_no_import(member, played(most=1, start=run.state.cells[::-1]))


def test_it_can_be_imported_once_the_run_has_ended(member, run):
    assert why_no_import(member, log.record_of(play_out(run))) == ""


def test_another_game_does_not_wait(member, run):
    assert why_no_import(member, played()) == ""


def test_a_practice_run_holds_nothing_back(member):
    run = flow.practise_position(member.pk, (64, 2, *[0] * 14)).run
    assert why_no_import(member, played(run.seed, start=run.state.cells)) == ""


@pytest.mark.parametrize("days_ahead", [0, 1])
def test_another_players_daily_waits_until_one_has_played_it(member, days_ahead):
    number = DailyStatus(member).today + days_ahead
    assert f"Daily #{number}" in why_no_import(member, with_own_tiles(played(Puzzle.objects.seed_of(number), "daily")))


def test_a_visitor_cannot_import_todays_daily(client, member):
    text = verse.write(played(Puzzle.objects.seed_of(DailyStatus(member).today), "daily"))
    assert "once you have played that" in client.post("/import/", {"text": text}).text


def test_a_rooms_tiles_wait_until_the_round_ends_though_ones_board_has_locked(member, rival):
    begin_round(room_of(rival, member))
    assert IN_PLAY in why_no_import(member, with_own_tiles(log.record_of(play_out(run_of(member)))))


@pytest.fixture
def overtaken(member):
    """An imported game, on whose tiles a run has begun since."""
    brought = imported(member, with_own_tiles(played(77)))
    start(member, seed=77)
    return brought


def test_an_imports_review_waits_for_a_run_begun_since(signed_in, overtaken):
    refusal = signed_in.post(f"/games/{overtaken.pk}/review/new/")
    assert refusal.status_code == 403
    assert IN_PLAY in refusal.text


def test_an_imports_review_is_given_once_that_run_has_ended(signed_in, member, overtaken):
    play_out(member.runs.open().get())
    assert signed_in.post(f"/games/{overtaken.pk}/review/new/").status_code == 302


def test_polling_an_imports_review_reads_neither_its_tiles_nor_its_moves(signed_in, member):
    Review.objects.create(run=(run := imported(member, with_own_tiles(played()))))
    with CaptureQueriesContext(connection) as queries:
        assert "Waiting for the coach" in signed_in.get(f"/games/{run.pk}/review/?shown=0").text
    assert [query for query in queries if "games_import" in query["sql"] or "games_logchunk" in query["sql"]] == []


@pytest.mark.parametrize("part", ["ending", "report"])
def test_a_poll_brings_none_of_a_review_that_waits(signed_in, overtaken, part):
    Review.objects.create(run=overtaken, **{part: report_on(overtaken, FAULTS[:1])})
    page = signed_in.get(f"/games/{overtaken.pk}/review/?shown=0").text
    assert IN_PLAY in page
    assert "data-remarks" not in page


def test_a_hint_in_practice_from_an_import_waits_too(member, overtaken):
    practice = flow.practise_position(member.pk, (64, 2, *[0] * 14), origin=overtaken, origin_move=5).run
    assert IN_PLAY in why_no_hint(member, practice)


def test_an_imports_drill_waits_and_holds_up_no_other(signed_in, member, overtaken):
    reviewed(member, FAULTS[:1], run=play_out(start(member, "sprint", seed=7)))
    reviewed(member, FAULTS[1:2], run=overtaken)
    assert IN_PLAY in signed_in.get(member.drills.get(run=overtaken).get_absolute_url()).text
    assert signed_in.get("/training/").context["drill"].run != overtaken


def add_drills(run, count):
    Drill.objects.bulk_create(
        Drill(player=run.player, key=f"{number:016x}", run=run, move=3, fault=FAULTS[1]) for number in range(count)
    )


def show_answer(client, drill):
    return client.post(drill.get_absolute_url(), {"move": "show"}, follow=True).text


def test_next_drill_passes_over_more_than_a_days_worth_that_wait(signed_in, member, overtaken):
    reviewed(member, FAULTS[:2], run=play_out(start(member, "sprint", seed=7)))
    first, second = member.drills.all()
    add_drills(overtaken, 12)
    assert f'href="{second.get_absolute_url()}">Next drill' in show_answer(signed_in, first)


def test_the_days_count_leaves_out_the_drills_that_wait(signed_in, member, overtaken):
    reviewed(member, FAULTS[:2], run=play_out(start(member, "sprint", seed=7)))
    add_drills(overtaken, 12)
    assert "2 drills today" in signed_in.get("/learn/").text
    assert "0 of 2 today" in signed_in.get("/training/").text


def test_an_imports_drills_are_counted_once_that_run_has_ended(signed_in, member, overtaken):
    add_drills(overtaken, 3)
    assert "No drills today" in signed_in.get("/learn/").text
    play_out(member.runs.open().get())
    assert "3 drills today" in signed_in.get("/learn/").text


def test_the_day_ends_when_only_drills_that_wait_are_left(signed_in, member, overtaken):
    reviewed(member, FAULTS[:1], run=play_out(start(member, "sprint", seed=7)))
    own = member.drills.get()
    add_drills(overtaken, 1)
    assert "Finish for today" in show_answer(signed_in, own)
    page = signed_in.get("/training/").text
    assert "drills wait until you have finished your own game" in page
    assert "More drills" not in page
