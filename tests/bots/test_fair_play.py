"""Which scores are held for staff, and what becomes of them."""

import csv
import json
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

from games.bots.par import best_line
from games.bots.playing import play
from games.engine import Record, move, opening, replay
from games.models import BotScores
from hosting.fairplay import agreement, simple_rules
from hosting.fairplay.steps import Step, shared, steps_of
from hosting.models import Check
from play import ranking_choice
from profiles import players
from rankings.models import Entry
from rankings.periods import daily_key
from tests.helpers import act, board, finish, make_member, start, work
from tests.rankings.helpers import listed

pytestmark = pytest.mark.django_db
OUTSIDE = Path(__file__).parents[3] / "shared/outside"
needs_outside = pytest.mark.skipif(not OUTSIDE.is_dir(), reason="The outside games are not here.")


def line_of(bot):
    return lambda seed: play(bot, seed, 300, sprint=True).moves


def par(seed):
    return best_line(seed)[1]


def looping(keys):
    def line(seed):
        state, moves, pressed = opening(seed, 4), "", cycle(keys)
        while len(moves) < 300 and not state.locked:
            if after := move(state, seed, key := next(pressed)):
                state, moves = after, moves + key
        return moves

    return line


def enter(player, line, mode="daily", seed=None):
    """Play a line, and do all the work that follows."""
    run = start(player, mode, seed=seed)
    act(run, line(run.seed))
    if run.is_open:
        finish(run)
    work()
    work("Fair-play checks")
    return run


def finding(run):
    return Check.objects.get(pk=run.pk).finding


@pytest.fixture(autouse=True)
def _on_one_day(time_machine):
    time_machine.move_to("2026-11-03 12:00Z")


@pytest.mark.parametrize(("line", "found"), [(par, "par"), (line_of("coach"), "coach_line")])
@pytest.mark.parametrize("mode", ["daily", "sprint"])
def test_pars_line_and_the_coachs_are_held(rival, line, found, mode):
    assert finding(enter(rival, line, mode, seed=7 if mode == "sprint" else None)) == found
    assert not Entry.objects.listed().exists()


@pytest.mark.parametrize(("moves", "found"), [(99, ""), (100, "par")])
def test_it_takes_a_hundred_moves(rival, moves, found):
    assert finding(enter(rival, lambda seed: par(seed)[:moves])) == found


def test_a_score_is_listed_before_it_is_checked(rival):
    act(run := start(rival, "daily"), par(run.seed))
    work()
    assert (len(listed(daily_key(run.puzzle))), Check.objects.pending().count()) == (1, 1)


@pytest.mark.parametrize("first", ["ranked", "guest"])
def test_a_copy_of_anothers_daily_is_held_and_the_original_is_not(rival, guest, first):
    original = enter(make_member("grace", ranked=True) if first == "ranked" else guest, line_of("planner+"))
    Check.objects.update(queued_at=original.ended_at)  # Its check may come after the copy has been made.
    copy = enter(rival, lambda seed: line_of("planner+")(seed)[:150])
    assert list(Check.objects.held().values_list("pk", "finding", "copied_run")) == [(copy.pk, "copy", original.pk)]


def test_lines_that_part_and_meet_again_share_the_rest():
    moves = line_of("planner+")(1)
    steps = steps_of(Record("sprint", 1, moves))
    detours = (
        moves[:at] + one + two + moves[at + 2 :]
        for at in range(20)
        for one in "UDLR"
        for two in "UDLR"
        if one != moves[at]
        and (first := move(state := replay(Record("sprint", 1, moves[:at])), 1, one))
        and (second := move(first, 1, two))
        and second.cells == steps[at + 2].cells != state.cells
    )
    assert len(shared(steps, Record("sprint", 1, next(detours)))) == len(moves) - 2


@pytest.mark.parametrize("line", [*map(line_of, ["corner", "greedy", "planner"]), looping("LDRU"), looping("LLDDLRUD")])
def test_two_players_with_one_simple_rule_are_not_held(rival, line):
    runs = [enter(player, line) for player in (make_member("grace", ranked=True), rival)]
    assert runs[1].move_count >= 100
    assert [finding(run) for run in runs] == ["", ""]


def coach_then_corner(seed):
    moves = play("coach", seed, 260).moves
    state = replay(Record("classic", seed, moves))
    while not state.locked:
        way, state = next((way, after) for way in "DLRU" if (after := move(state, seed, way)))
        moves += way
    return moves


def test_the_coach_playing_part_of_a_classic_is_held(rival):
    assert finding(enter(rival, coach_then_corner, "classic", seed=7)) == "agreement"


@pytest.mark.parametrize("share", [0.5, 0.86, 0.88, 0.9])
def test_the_quick_search_for_agreement_finds_what_the_full_count_does(monkeypatch, share):
    steps = [Step(number, board("2 . . . / . 4 . ."), "L", "") for number in range(500)]
    for seed in range(10):
        agreed = Random(seed).choices([True, False], [share, 1 - share], k=len(steps))
        monkeypatch.setattr(agreement, "_agrees", lambda coach, step, move_limit, agreed=agreed: agreed[step.number])
        expected = agreement.best_agreement(steps, None) >= agreement.HELD_FROM
        assert agreement.agrees_too_often(steps, None) == expected


def test_the_player_is_told_and_a_released_score_stays_released(client, admin_client, rival):
    run = enter(rival, par)
    client.force_login(rival.user)
    assert "until staff have looked at it" in client.get("/rankings/").text
    assert "honest play too" in client.get(f"/rankings/verdict/{run.pk}/").text
    assert "Follows Par&#x27;s line for 300 moves" in admin_client.get("/admin/hosting/check/").text
    admin_client.post("/admin/hosting/check/", {"decision": f"release {run.pk}"})
    admin_client.post("/admin/rankings/entry/", {"action": "verify_again", "_selected_action": run.pk})
    for opt_in in (False, True):
        ranking_choice.set_opt_in(rival.pk, opt_in)
    work()
    work("Fair-play checks")
    players.rebuild(rival.pk)
    assert listed(daily_key(run.puzzle)) == [(1, "rival", run.score)]
    assert (
        "Nothing was done"
        in admin_client.post("/admin/hosting/check/", {"decision": f"hide {run.pk}"}, follow=True).text
    )


def test_a_held_score_stays_off_through_verification_until_staff_hide_it(admin_client, rival):
    run = enter(rival, par)
    admin_client.post("/admin/rankings/entry/", {"action": "verify_again", "_selected_action": run.pk})
    work()
    assert listed(daily_key(run.puzzle)) == []
    admin_client.post("/admin/hosting/check/", {"decision": f"hide {run.pk}"})
    assert Check.objects.held().count() == 0
    assert Entry.objects.get().run.hidden is True
    assert BotScores.objects.count() == 1


@needs_outside
def test_no_strong_outside_game_is_held_and_none_passes_for_a_simple_rule():
    for game in json.loads((OUTSIDE / "strong-games.json").read_text()):
        steps = steps_of(Record(game["mode"], game["seed"], game["moves"]))
        assert agreement.best_agreement(steps, None) < agreement.HELD_FROM
        assert not simple_rules.explain(steps[:100])


@needs_outside
def test_nor_are_the_outside_moves_that_have_no_seed():
    rows = list(csv.reader((OUTSIDE / "gym-2048-moves.csv").read_text().splitlines()))[1:]
    steps = [Step(0, tuple(map(int, row[:16])), "URDL"[int(row[16])], "") for row in rows]
    assert 0 < agreement.best_agreement(steps, None) < agreement.HELD_FROM
