"""Reading a part of a long run's log."""

import tracemalloc
from random import Random

import pytest

from dailies import shapes
from games import branches, log, runs
from games.engine import UNDO, resolve
from tests.helpers import act, legal_moves, start

pytestmark = pytest.mark.django_db


def add_to_log(run, actions, at_a_time):
    """The board stays as it is, so the actions need not be legal."""
    for first in range(0, len(actions), at_a_time):
        log.append(run, actions[first : first + at_a_time])
    run.move_count += len(actions) - 2 * actions.count(UNDO)
    run.save()


def actions_with_deep_undos(depth):
    random, actions, steps = Random(7), "", 0
    for _ in range(40):
        moves = "".join(random.choices("UDLR", k=random.randrange(70)))
        steps = min(steps + len(moves), depth)
        undos = random.choice([0, 0, steps // 3, steps])
        actions, steps = actions + moves + UNDO * undos, steps - undos
    return actions


@pytest.mark.both_databases
@pytest.mark.parametrize("with_undos", [False, True])
def test_any_slice_of_the_moves_is_right_wherever_the_chunks_end(member, monkeypatch, with_undos):
    monkeypatch.setattr(log, "TAIL_LENGTH", 20)
    run = start(member)
    actions = actions_with_deep_undos(run.rules.undo_depth)
    moves = resolve(actions)
    add_to_log(run, actions if with_undos else moves, 7)
    for first in range(0, len(moves) + 1, 11):
        for end in (first, first + 1, first + 90):
            assert log.moves_between(run, first, end) == moves[first:end]


def shape_piece(run):
    return shapes.replay_piece(run, None)


def copied_piece(run):
    return branches.CopiedMoves(runs.draft(run.player, run.rules, run.seed, origin=run, origin_move=run.move_count))


@pytest.mark.parametrize("later", ["L", "LLZ"])
@pytest.mark.parametrize("piece", [shape_piece, copied_piece])
def test_a_piece_of_a_long_run_does_not_fetch_its_whole_log(member, monkeypatch, piece, later):
    monkeypatch.setattr(log, "QUICK_REPLAY", 20)
    act(run := start(member), legal_moves(run, 30))
    add_to_log(run, later * (500_000 // len(later)), 9000)
    piece(run)  # Loads what only the first needs.
    tracemalloc.start()
    try:
        piece(run)
        assert tracemalloc.get_traced_memory()[1] < run.revision / 3
    finally:
        tracemalloc.stop()
