"""What release 1.1.0 stored is corrected when it is shown."""

import pytest

from coach.models import Hint
from games.engine import MODES
from games.models import Review
from play import flow
from tests.bots.boards import board
from tests.coach.reports import report_on, reviewed
from tests.helpers import play_out, start

BELOW_EXACT = {
    "cells": list(board("4 32 16 2  . 2 64 4  16 32 16 2  4 8 2 16")),
    "moves_left": None,
    "played": "U",
    "better": "L",
    "grade": "blunder",
    "measure": "lock",
    "figures": {"played": 88.1, "better": 1.2},
    "loss": 86.9,
    "why": {"code": "lock_next", "params": {"played": "U", "better": "L", "count": 1, "chance": 90, "other": 0}},
    "despite": None,
    "options": {
        "D": {"figure": 99.4, "loss": 98.1, "loses_nothing": False},
        "L": {"figure": 1.2, "loss": 0.0, "loses_nothing": True},
        "U": {"figure": 88.1, "loss": 86.9, "loses_nothing": False},
    },
}
FALSE_PAIR = {key: value for key, value in BELOW_EXACT.items() if key != "options"} | {
    "cells": list(board("2 . 2 2  16 64 16 16  2 32 128 8  1024 8 16 2")),
    "played": "R",
    "better": "U",
    "why": {"code": "pair", "params": {"played": "R", "better": "U", "tile": 16}},
}


@pytest.fixture
def replay_with(signed_in, member):
    def replay_with(fault):
        run = play_out(start(member, seed=7))
        Review.objects.create(run=run, report=report_on(run, [fault]))
        return signed_in.get(f"/games/{run.pk}/replay/").text

    return replay_with


def test_a_stored_reviews_figure_is_raised_to_the_exact_one(replay_with):
    assert "Risk of game over: Up 90%, Left 1%." in replay_with(BELOW_EXACT)


def test_the_stored_grounds_for_going_against_a_tip_agree_with_the_raised_figure(replay_with):
    params = {"played": "U", "better": "L", "played_locks": 88, "better_locks": 1}
    page = replay_with(BELOW_EXACT | {"despite": {"code": "against_room", "params": params}})
    assert "1% of games end soon after it, and 90% after Up." in page


def test_a_stored_reason_that_is_false_is_left_out(replay_with):
    page = replay_with(FALSE_PAIR)
    assert "Right: a blunder" in page
    assert "leaves them apart" not in page


def test_a_stored_drills_figure_is_raised_to_the_exact_one(signed_in, member):
    reviewed(member, [BELOW_EXACT])
    page = signed_in.post(member.drills.get().get_absolute_url(), {"move": "U"}, follow=True).text
    assert "Risk of game over within 100 moves: 90%." in page


def test_a_stored_hints_figure_is_raised_to_the_exact_one(signed_in, member):
    run = flow.practise_mode(member.pk, MODES["classic"]).run
    advice = {"best": "U", "measure": "lock", "options": BELOW_EXACT["options"]}
    Hint.objects.create(run=run, revision=run.revision, cells=BELOW_EXACT["cells"], advice=advice)
    assert "Risk of game over: 90%." in signed_in.get(f"/games/{run.pk}/hint/").text
