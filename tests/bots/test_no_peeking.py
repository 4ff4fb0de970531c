"""Two worlds share a seed and its first tiles, and differ in every tile after some move."""

import pytest

from coach.analysis.review import review
from games.bots.playing import play
from games.bots.roster import BOTS
from games.engine import Record, tiles

SEED, KNOWN_MOVES = 11, 40


@pytest.fixture
def change_the_future(monkeypatch):
    draws = tiles._draws

    def change(known=KNOWN_MOVES):
        monkeypatch.setattr(tiles, "_draws", lambda seed, n, squares: draws(seed + (n > known), n, squares))

    return change


@pytest.mark.parametrize("name", BOTS)
def test_future_tiles_change_no_bots_choice(name, change_the_future):
    before = play(name, SEED, 80)
    change_the_future()
    after = play(name, SEED, 80)
    assert before.moves[:KNOWN_MOVES] == after.moves[:KNOWN_MOVES]
    assert before.end != after.end


def test_future_tiles_change_no_grade_figure_or_reason(change_the_future):
    """Only the coach's line meets the tiles that follow, and only luck the tile after the last move."""
    moves = play("greedy", SEED).moves
    last = review(Record("classic", SEED, moves))["turning_points"][0]["move"]
    record = Record("classic", SEED, moves[:last])
    before = review(record)
    change_the_future(last)
    after = review(record)
    assert before["faults"][-1]["line"] != after["faults"][-1]["line"]
    for result in (before, after):
        del result["luck"]
        for fault in result["faults"]:
            del fault["line"]
    assert before == after
