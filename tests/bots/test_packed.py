import pytest
from hypothesis import given

from games import engine
from games.bots.packed import WAYS, CannotPack, count_free, pack, slide, unpack
from games.bots.tiles import next_random, with_any_tile
from tests.bots.boards import EVERY_TILE, any_boards, board, quick


@quick
@given(any_boards)
def test_a_packed_slide_is_the_engines_slide(cells):
    for way, direction in enumerate(WAYS):
        after, points = slide(pack(cells), way)
        assert (unpack(after), points) == engine.slide(cells, direction)[:2]


def test_every_row_slides_as_in_the_engine():
    for row in range(1 << 16):
        cells = unpack(row)
        if cells.count(32768) < 2:
            for way in (1, 2):
                after, points = slide(row, way)
                assert (unpack(after), points) == engine.slide(cells, WAYS[way])[:2]


@quick
@given(any_boards)
def test_packing_keeps_every_tile_and_free_square(cells):
    assert unpack(pack(cells)) == cells
    assert count_free(pack(cells)) == cells.count(0)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [(EVERY_TILE, "more different tiles"), ((2,) * 25, "4×4")],
)
def test_a_board_that_does_not_fit_is_refused(cells, cause):
    with pytest.raises(CannotPack, match=cause):
        pack(cells)


@pytest.mark.parametrize(
    ("tiles", "held"),
    [
        ("65536 8192 4 2", "32768 8192 4 2"),
        ("32768 32768 4096 2", "16384 16384 4096 2"),
        ("65536 32768 16384 4096", "32768 16384 8192 4096"),
        ("65536 65536 32768 2", "16384 16384 8192 2"),
    ],
)
def test_tiles_too_large_to_pack_are_halved_and_stay_distinct(tiles, held):
    assert unpack(pack(board(tiles + " ." * 12))) == board(held + " ." * 12)


def test_imagined_tiles_come_at_the_games_odds():
    start, dice, added = pack(board("2 . 2 2  2 2 2 2  2 2 2 2  2 2 2 .")), 1, []
    for _ in range(10_000):
        dice = next_random(dice)
        added.append(unpack(with_any_tile(start, dice) ^ start))
    assert sum(4 in cells for cells in added) == pytest.approx(1000, rel=0.1)
    assert sum(cells[1] > 0 for cells in added) == pytest.approx(5000, rel=0.05)
    assert all(bool(cells[1]) != bool(cells[15]) for cells in added)
