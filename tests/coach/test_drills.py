"""Drills, from a review to the day that they are learnt. No test here runs a script."""

import json
import re
from datetime import date, timedelta
from itertools import pairwise

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from coach.drills import filing, schedule
from coach.drills.schedule import DrillDay
from coach.drills.selection import starter_drills, turned_to
from coach.habits.corners import CORNERS, MIRRORS
from coach.models import Accuracy, Drill, key_of
from coach.reports.reason_texts import direction_name
from coach.reports.texts import reason_text
from games.engine import slide
from games.models import Review
from profiles import deleting, export, guest_merge, players
from tests.coach import reports
from tests.coach.reports import reviewed
from tests.dailies.days import at, on_day
from tests.helpers import markup

FAULTS = starter_drills()
FAULT = FAULTS[0]
KEY = key_of(FAULT)
URL = f"/training/{KEY}/"


def answer(client, move, fault=FAULT):
    return client.post(f"/training/{key_of(fault)}/", {"move": move}, follow=True)


def test_a_reviews_mistakes_become_drills_once_with_the_costliest_first(signed_in, member):
    run = reviewed(member, FAULTS[:3])
    reviewed(member, FAULTS[:3])
    Review.objects.update(filed=False)
    filing.file(run.pk)
    assert member.drills.count() == 3
    assert "3 drills today" in signed_in.get("/learn/").text
    assert signed_in.get("/training/").context["drill"].fault["loss"] == max(fault["loss"] for fault in FAULTS[:3])


def test_a_wrong_move_gets_its_figure_and_another_try_but_not_the_answer(signed_in, member):
    reviewed(member, [FAULT])
    page = answer(signed_in, FAULT["played"]).text
    assert f"Risk of game over within 100 moves: {round(FAULT['figures']['played'])}%" in page
    assert "Try again" in page and 'name="move"' in page
    assert "was better" not in page


def test_a_right_move_gets_the_reason_and_the_way_to_the_replay(signed_in, member):
    run = reviewed(member, [FAULT])
    page = answer(signed_in, FAULT["better"].lower()).text
    assert "Solved" in page and reason_text(FAULT) in page
    assert f"/games/{run.pk}/replay/?move=2" in page
    assert "will not come back" in page
    assert "Done for today" in signed_in.get("/learn/").text


def test_the_answer_names_every_sound_move_that_it_draws(client, db):
    def sound(fault):
        return {way for way, option in fault["options"].items() if option["loses_nothing"]}

    fault = next(fault for fault in FAULTS if len(sound(fault)) == 2)
    (other,) = sound(fault) - {fault["better"]}
    assert f"{direction_name(other)} is just as good." in answer(client, "show", fault).text
    assert "is just as good" not in answer(client, other, fault).text


@pytest.mark.parametrize("first", [FAULT["played"], "show"])
def test_only_the_first_answer_counts(signed_in, member, first):
    reviewed(member, [FAULT])
    for move in (first, first, FAULT["better"]):
        page = answer(signed_in, move).text
    assert "comes back tomorrow" in page
    assert (Drill.objects.get().misses, DrillDay(member).left) == (1, 0)


def test_a_direction_that_changes_nothing_is_no_answer(client, db):
    fault = next(fault for fault in FAULTS if len(fault["options"]) < 4)
    still = next(way for way in "UDLR" if way not in fault["options"])
    assert "changes nothing" in answer(client, still, fault).text
    assert not Player.objects.exists()


@pytest.mark.parametrize(("url", "move", "status"), [(URL, "UD", 400), (URL, "north", 400), ("/training/a/", "U", 404)])
def test_a_bad_answer_is_refused(client, db, url, move, status):
    assert client.post(url, {"move": move}).status_code == status


def test_a_missed_drill_comes_back_after_a_day_and_then_at_growing_gaps(member):
    def answer_when_due(day, solved):
        with at(f"{day - timedelta(1)} 23:59"):
            assert KEY not in DrillDay(member).waiting
        with at(f"{day} 00:00"):
            assert DrillDay(member).waiting[0] == KEY
            schedule.answer(member.pk, KEY, solved)
        return Drill.objects.get().due_on

    with on_day(1):
        schedule.answer(member.pk, KEY, solved=False)
    days = [date(2026, 11, 1), Drill.objects.get().due_on]
    for solved in (True, True, False, True, True, True, True):
        days.append(answer_when_due(days[-1], solved))
    assert [(later - day).days for day, later in pairwise(days)] == [1, 3, 7, 1, 3, 7, 21, 60]
    assert answer_when_due(days[-1], solved=True) is None


def test_the_day_is_the_players_own(member):
    players.travel(member.pk, "Asia/Tokyo")
    with at("2026-11-01 16:00"):
        schedule.answer(member.pk, KEY, solved=False)
    assert Drill.objects.get().due_on == date(2026, 11, 3)


def test_a_day_has_ten_drills_and_more_on_request(signed_in, member):
    reviewed(member, FAULTS[:12])
    assert "10 drills today" in signed_in.get("/learn/").text
    for _ in range(10):
        fault = signed_in.get("/training/").context["drill"].fault
        page = answer(signed_in, fault["better"], fault).text
    assert "Finish for today" in page
    assert f'href="/training/{DrillDay(member).waiting[0]}/">More drills' in markup(signed_in.get("/training/"))


def test_a_visitor_who_only_looks_at_the_starters_is_not_stored(client, db):
    assert "10 drills today" in client.get("/learn/").text
    assert client.get("/training/").context["drill"].fault == FAULT
    assert "Solved" in client.get(f"{URL}?move={FAULT['better']}").text
    assert not Player.objects.exists()


def test_a_visitors_answer_leads_to_the_next_starter(client, db):
    answer(client, FAULT["better"])
    assert client.get("/training/").context["drill"].fault == FAULTS[1]
    assert "9 drills today" in client.get("/learn/").text


@pytest.mark.parametrize("corner", CORNERS)
def test_a_starter_has_its_biggest_tile_in_the_players_corner(signed_in, corner):
    Player.objects.update(home_corner=corner)
    for address in ("/training/", URL):
        cells = re.search(r'id="drill".*?data-cells="(.*?)"', signed_in.get(address).text, re.S)[1].split(",")
        assert int(cells[MIRRORS[corner].squares[12]]) == max(FAULT["cells"])


@pytest.mark.parametrize("corner", CORNERS)
def test_a_turned_starters_moves_do_what_they_did(corner):
    mirror = MIRRORS[corner]
    for starter in FAULTS:
        turned = turned_to(corner, starter)
        for move in ("played", "better"):
            assert slide(turned["cells"], turned[move]).cells == mirror.board(
                slide(starter["cells"], starter[move]).cells
            )
            assert turned["options"][turned[move]] == starter["options"][starter[move]]


def test_an_answer_is_judged_and_explained_in_the_corner_that_its_page_showed(signed_in):
    Player.objects.update(home_corner="UL")
    page = signed_in.post(URL, {"move": "R", "corner": "UR"}, follow=True).text
    assert "Down pulls the 1024 out of its home corner; Right keeps it there." in page
    assert Drill.objects.get().fault == FAULT


def test_a_board_from_ones_own_game_is_not_turned(signed_in, member):
    Player.objects.update(home_corner="UR")
    reviewed(member, [FAULT])
    assert f'data-cells="{",".join(map(str, FAULT["cells"]))}"' in signed_in.get(URL).text


def test_ones_own_mistakes_take_the_place_of_the_starters_that_are_left(member):
    with on_day(1):
        schedule.answer(member.pk, KEY, solved=False)
    with on_day(2):
        reviewed(member, [FAULTS[5]])
        assert DrillDay(member).waiting == [KEY, key_of(FAULTS[5])]


def test_a_drill_changes_no_record(signed_in, member):
    reviewed(member, [FAULT])
    before = signed_in.get("/api/v1/me/").json(), member.runs.count(), member.awards.count()
    answer(signed_in, FAULT["better"])
    assert (signed_in.get("/api/v1/me/").json(), member.runs.count(), member.awards.count()) == before


def test_another_players_drill_is_not_found(member):
    own = reports.FAULTS[0]
    reviewed(member, [own])
    assert answer(Client(), "U", own).status_code == 404


def test_signing_in_brings_the_guests_drills_and_the_later_answer_stands(member, guest):
    reviewed(member, FAULTS[:2])
    reviewed(guest, FAULTS[:3])
    for day, player, fault in [(1, member, 0), (2, guest, 0), (3, guest, 1), (4, member, 1)]:
        with on_day(day):
            schedule.answer(player.pk, key_of(FAULTS[fault]), solved=False)
    guest_merge.adopt(guest.pk, member.user)
    answered = [member.drills.get(key=key_of(fault)).answered_on for fault in FAULTS[:3]]
    assert answered == [date(2026, 11, 2), date(2026, 11, 4), None]
    assert member.accuracies.count() == 2


def test_drills_and_accuracy_are_downloaded_and_deleted_with_the_rest(member):
    reviewed(member, [FAULT])
    data = json.loads("".join(export.export(member)))
    assert (data["drills"][0]["fault"]["cells"], data["accuracies"][0]["percent"]) == (FAULT["cells"], 50)
    deleting.delete(member.pk)
    assert (Drill.objects.count(), Accuracy.objects.count()) == (0, 0)


def test_the_days_count_takes_one_query(member):
    reviewed(member, FAULTS)
    with CaptureQueriesContext(connection) as made:
        assert DrillDay(member).left == 10
    assert len(made) == 1
