from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings

from games.bots import late_table, table
from games.bots.coach import NO_MOVE, SURE_LOCK, Coach
from games.bots.packed import WAYS, pack, transposed, unpack
from games.bots.playing import play
from games.bots.risk import danger, lock_risk
from games.bots.shrinking import EARLY_TOTAL, shrunk
from games.bots.training import early, late
from games.engine import State, move
from tests.bots import reference
from tests.bots.boards import TRAP, any_boards, board, crowded_boards, quick


def test_the_coach_makes_2048():
    assert play("coach", 1001, 1200).end.top_tile == 2048


@settings(quick, max_examples=40)
@given(crowded_boards)
def test_at_the_end_of_a_sprint_only_the_points_count(cells):
    slides = reference.slides(cells)
    for way, value in zip(WAYS, Coach().values(pack(cells), 2), strict=True):
        if way not in slides:
            assert value == NO_MOVE
        elif value != SURE_LOCK:
            assert value == pytest.approx(float(reference.expected_points(slides[way], 1)))


@quick
@given(any_boards)
def test_shrinking_large_tiles_keeps_their_order(cells):
    smaller = unpack(shrunk(pack(cells), EARLY_TOTAL))
    assert [sorted({0, *smaller}).index(tile) for tile in smaller] == [
        sorted({0, *cells}).index(tile) for tile in cells
    ]


@pytest.mark.parametrize("top", ["32768", "65536"])
def test_the_coach_plays_the_largest_tiles_as_it_would_a_familiar_one(top):
    rest = " 1024 128 64  4 8 16 32  2 . . 2  . . . ."
    assert Coach().values(pack(board(top + rest))) == Coach().values(pack(board("8192" + rest)))


def test_a_board_below_4096_does_not_load_the_late_table(monkeypatch):
    monkeypatch.setattr(late_table, "load", pytest.fail)
    cells = board("2048 1024 512 256  4 8 16 32  2 . . 2  . . . .")
    assert Coach().values(pack(cells)) == Coach(late_table=False).values(pack(cells))


def makes_16384(coach, seed):
    state = State(board("8192 4096 2048 1024  64 128 256 512  32 8 2 .  . . . ."))
    while not state.locked and state.top_tile < 16384:
        state = move(state, seed, WAYS[coach.choose(pack(state.cells))])
    return state.top_tile == 16384


def test_the_late_table_makes_16384_more_often_from_the_last_hard_board():
    with_it, without = (sum(makes_16384(Coach(late_table=use), seed) for seed in range(30)) for use in (True, False))
    assert with_it > without


def test_the_late_table_values_a_new_16384_as_an_8192():
    rest = " 4 2 .  2 . . .  . . . .  . . . ."
    assert len({table.worth(late_table.load(), pack(board(top + rest))) for top in ("8192", "16384")}) == 1


def test_the_tables_take_at_most_20_mb():
    assert table.PATH.stat().st_size + late_table.PATH.stat().st_size <= 20_000_000


def test_a_game_stops_at_its_goal():
    game = play("planner", 1, goal=64)
    assert game.end.top_tile == 64
    assert play("planner", 1, game.end.move_count - 1).end.top_tile == 32


def test_earlier_searches_do_not_change_an_answer():
    used = Coach()
    for left in (300, 18, 2, 1):
        assert used.values(pack(TRAP), left) == Coach().values(pack(TRAP), left)


def test_coaches_can_play_side_by_side_in_threads():
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda seed: play("coach", seed, 150).moves, (5, 5))
    assert first == second


@quick
@given(any_boards)
def test_a_board_is_worth_the_same_when_turned(cells):
    mirrored = tuple(cells[square ^ 3] for square in range(16))
    turns = (pack(cells), transposed(pack(cells)), pack(mirrored), pack(cells[::-1]))
    assert len({table.worth(table.load(), turned) for turned in turns}) == 1


@settings(quick, max_examples=40)
@given(crowded_boards)
def test_the_risk_of_locking_is_exact(cells):
    for after in reference.slides(cells).values():
        assert lock_risk(pack(after.cells), 2) == pytest.approx(float(reference.lock_risk(after.cells, 2)))


def test_danger_runs_from_an_open_board_to_a_doomed_one():
    doomed = board(". 8 16 32  64 128 256 512  8 16 32 64  128 256 512 1024")
    assert danger(pack(board("2 2" + " ." * 14)), 15) == 0
    assert 0 < danger(pack(TRAP), 1) < 100
    assert danger(pack(doomed), 15) > 90
    assert danger(pack(doomed), 0) == 0


def test_training_learns_and_its_table_survives_saving(tmp_path):
    weights = table.blank()
    (score,) = early.rounds(weights, 1)
    table.save(weights, tmp_path / "table.xz")
    assert score > 10_000  # A blank table that learnt nothing would average about 3,000.
    assert np.abs(table.load(tmp_path / "table.xz") * float(table.STEP) - weights).max() <= table.STEP / 2


def test_late_training_changes_weights_that_survive_saving(tmp_path, monkeypatch):
    monkeypatch.setattr(late, "ROUND_MOVES", 20_000)
    weights = late.untrained()
    list(late.rounds(weights, 1))
    late_table.save(weights, tmp_path / "late.npz")
    loaded = late_table.load.__wrapped__(tmp_path / "late.npz")  # The cache would keep its 134 MB.
    assert not np.array_equal(weights, late.untrained())
    up_to_8192 = (slice(None), *[slice(14)] * 6)
    assert np.array_equal(*(each.reshape(4, *[16] * 6)[up_to_8192] for each in (loaded, np.rint(weights / table.STEP))))
