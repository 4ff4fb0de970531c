"""A report in words, which the web process makes without the search."""

import pytest
from django.utils import translation

from coach.drills.selection import drills_of, starter_drills
from coach.reports import records, texts
from coach.reports.loading import load_report
from coach.reports.reason_texts import tip_of
from games.engine import DIRECTIONS, slide

OLD_POINT = {"move": 3, "played": "L", "better": "U", "grade": "mistake", "reason": "Left leaves 1 free square."}
OLD_REPORT = load_report({"accuracy": 50.0, "danger": [0, 5, 40], "turning_points": [OLD_POINT]})


def report_with_luck(moves, tiles, measure="lock", risk=(0, 50)):
    return {"measure": measure, "risk": risk, "luck": {"rise": moves + tiles, "moves": moves, "tiles": tiles}}


def test_a_fault_gives_both_figures():
    lock = {"measure": "lock", "played": "L", "better": "U", "figures": {"played": 31.2, "better": 5.6}}
    points = {"measure": "points", "played": "L", "better": "U", "figures": {"played": 90.4, "better": 1200.0}}
    assert texts.figures_text(lock) == "Risk of game over: Left 31%, Up 6%."
    assert texts.figures_text(points) == "Points to come: Left 90, Up 1,200."


def test_an_old_report_keeps_its_reasons_and_claims_nothing_new():
    assert not records.is_current(OLD_REPORT)
    assert texts.reason_text(OLD_REPORT["faults"][0]) == OLD_POINT["reason"]
    assert texts.figures_text(OLD_REPORT["faults"][0]) + texts.luck_text(OLD_REPORT) == ""
    assert drills_of(OLD_REPORT) == []


@pytest.mark.parametrize(
    ("moves", "tiles", "words"),
    [
        (130, -30, "were kind"),
        (95, 5, "evened out"),
        (20, 80, "Mostly, yes"),
        (70, 30, "Partly"),
    ],
)
def test_luck_is_answered_from_the_two_shares(moves, tiles, words):
    assert words in texts.luck_text(report_with_luck(moves, tiles))


def test_luck_is_not_judged_in_a_run_that_is_played_for_points():
    assert texts.luck_text(report_with_luck(20, 80, measure="points")) == ""


def test_luck_is_not_judged_in_a_run_that_was_never_at_risk():
    assert texts.luck_text(report_with_luck(0.3, -0.3, risk=[0, 2, 0])) == ""


def test_luck_is_judged_in_a_run_that_came_through_a_risk():
    assert "evened out" in texts.luck_text(report_with_luck(4, -4, risk=[0, 30, 0]))


def test_a_reasons_decimals_follow_the_readers_language():
    params = {"played": "L", "better": "U", "count": 3, "squares": 1.5, "other": 2.5}
    with translation.override("de"):
        assert "1,5" in texts.reason_text({"why": {"code": "room_ahead", "params": params}, "despite": None})


def test_a_drill_is_not_made_of_a_lost_board_or_of_an_answer_in_doubt():
    def drills(risk, loss):
        options = {"U": {"loss": 0, "loses_nothing": True}, "L": {"loss": loss, "loses_nothing": True}}
        fault = {"move": 1, "measure": "lock", "options": options}
        return len(drills_of({"risk": [risk], "faults": [fault]}))

    assert [drills(5, 1), drills(80, 1), drills(5, 9)] == [1, 0, 0]


def test_every_starter_drill_can_be_answered_rightly_and_wrongly_and_is_based_on_a_tip(client, db):
    drills, help_page = starter_drills(), client.get("/help/").text
    assert len({drill["id"] for drill in drills}) == len(drills) >= 20
    for drill in drills:
        cells = tuple(drill["cells"])
        assert set(drill["options"]) == {way for way in DIRECTIONS if slide(cells, way).cells != cells}
        assert drill["options"][drill["played"]]["loses_nothing"] is False
        assert drill["options"][drill["better"]]["loses_nothing"] is True
        assert texts.reason_text(drill) == drill["reason"]
        assert (tip := tip_of(drill["why"])) and tip in help_page
