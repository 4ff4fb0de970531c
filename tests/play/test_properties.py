"""Whatever is played, the stored runs and totals are what the rules give."""

from io import StringIO

import pytest
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import Player
from dailies.models import Streak
from games import log
from games.engine import MODES, move, opening, replay
from games.errors import Refused
from profiles import players
from rankings.records import PEAKS, bests_of, top_tiles_of, totals_of
from tests.helpers import act, finish, play_out, start

pytestmark = pytest.mark.django_db
seeds = st.integers(0, 2**32 - 1)
batches = st.text("UDLR", min_size=1, max_size=90) | st.text("UDLRZ", max_size=12) | st.text("Z", max_size=55)


def plain_model(states, depth, seed, actions):
    """Keep every state, and count the steps that Undo has. None if the batch is refused."""
    states = list(states)
    for action in actions:
        if action == "Z":
            if not depth:
                return None
            states, depth = states[:-1], depth - 1
        elif after := move(states[-1], seed, action):
            states, depth = [*states, after], min(depth + 1, 50)
    return states, depth


@settings(max_examples=60)
@given(st.sampled_from(["classic", "relaxed", "mini", "large", "huge"]), seeds, st.lists(batches, max_size=8))
def test_play_equals_a_plain_model_and_its_own_replay(mode, seed, sent):
    run = start(Player.objects.create(), mode, seed=seed)
    states, depth = [opening(seed, MODES[mode].size)], 0
    for actions in sent:
        if expected := plain_model(states, depth, seed, actions):
            states, depth = expected
            act(run, actions)
        else:
            with pytest.raises(Refused):
                act(run, actions)
        assert (run.state, len(run.undo_moves)) == (states[-1], depth)
    assert replay(log.record_of(run)) == run.state


@settings(max_examples=30)
@given(st.sampled_from(["classic", "mini", "large", "huge"]), seeds, st.text("UDLR", max_size=80))
def test_undo_then_the_same_move_gives_the_same_board(mode, seed, moves):
    run = start(Player.objects.create(), mode, seed=seed)
    act(run, "UDLR" + moves)
    before, last = run.state, run.undo_moves[-1]
    act(run, "Z")
    act(run, last)
    assert run.state == before


def figures(player):
    peaks = set(player.totals.values_list("size", *PEAKS))
    return totals_of(player), peaks, bests_of(player), top_tiles_of(player), list(Streak.objects.of(player).values())


@pytest.mark.both_databases
@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(list(MODES)), seeds, batches | st.sampled_from(["new", "end", "all"]))))
def test_totals_equal_what_rebuild_computes(steps):
    player, runs = Player.objects.create(), {}
    for mode, seed, step in steps:
        if mode not in runs or (step == "new" and mode != "daily"):
            runs[mode] = start(player, mode, seed=seed)
        try:
            if step == "end":
                finish(runs[mode])
            elif step == "all" and MODES[mode].size > 5:  # These boards outlast any test.
                act(runs[mode], "UDLR" * 50)
            elif step == "all":
                play_out(runs[mode], "UDLR")
            elif step != "new":
                act(runs[mode], step)
        except Refused:
            continue
    kept = figures(player)
    players.rebuild(player.pk)
    assert figures(player) == kept


def test_the_rebuild_command_repairs_damaged_figures(guest):
    play_out(start(guest))
    finish(start(guest, "daily"))
    right = figures(guest)
    guest.totals.update(merges=1, peak_tile=2)
    guest.top_tiles.update(runs=7)
    guest.bests.update(score=999_999)
    guest.results.all().delete()
    Streak.objects.update(current=0, longest=9)
    call_command("rebuild", stdout=StringIO())
    assert (figures(guest), guest.results.count()) == (right, 1)
