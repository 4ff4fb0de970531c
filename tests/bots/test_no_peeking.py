"""Two worlds share a seed and its first tiles, and differ in every tile after move 40."""

import pytest

from games.bots.playing import play
from games.bots.review import review
from games.bots.roster import BOTS
from games.engine import Record, replay, tiles

SEED, KNOWN_MOVES = 11, 40


@pytest.fixture
def change_the_future(monkeypatch):
    draws = tiles._draws

    def other_draws(seed, n, squares):
        return draws(seed + (n > KNOWN_MOVES), n, squares)

    return lambda: monkeypatch.setattr(tiles, "_draws", other_draws)


@pytest.mark.parametrize("name", BOTS)
def test_future_tiles_change_no_bots_choice(name, change_the_future):
    before = play(name, SEED, 80)
    change_the_future()
    after = play(name, SEED, 80)
    assert before.moves[:KNOWN_MOVES] == after.moves[:KNOWN_MOVES]
    assert before.end != after.end


def test_future_tiles_change_no_grade(change_the_future):
    record = Record("classic", SEED, play("random", SEED, KNOWN_MOVES).moves)
    result, end = review(record), replay(record)
    change_the_future()
    assert review(record) == result
    assert replay(record) != end
