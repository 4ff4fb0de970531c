from statistics import median

import pytest
from hypothesis import given, settings

from games.bots.packed import WAYS, pack
from games.bots.playing import daily_seeds, play, play_all
from games.bots.roster import BOTS
from games.bots.summary import summarise
from games.engine import Record, replay
from tests.bots import reference
from tests.bots.boards import crowded_boards, quick


@pytest.mark.parametrize(("name", "tiles"), [("greedy", 0), ("planner", 1), ("planner+", 2)])
@settings(quick, max_examples=40)
@given(cells=crowded_boards)
def test_a_planning_bot_takes_the_first_of_the_best_slides(name, tiles, cells):
    outlooks = {way: reference.outlook(after, tiles) for way, after in reference.slides(cells).items()}
    assert WAYS[BOTS[name](1)(pack(cells), 300)] == max(outlooks, key=outlooks.get)


@quick
@given(crowded_boards)
def test_corner_takes_the_first_of_down_left_right_up(cells):
    assert WAYS[BOTS["corner"](1)(pack(cells), 300)] == next(iter(reference.slides(cells)))


@pytest.mark.parametrize("name", BOTS)
def test_a_game_is_repeatable_and_replays_in_the_engine(name):
    game = play(name, 7, 100)
    assert replay(Record("classic", 7, game.moves)) == game.end
    assert play(name, 7, 100).moves == game.moves


def test_two_cores_play_the_same_games_as_one():
    alone, shared = ([game[:3] for game in play_all("random", range(6), jobs=jobs)] for jobs in (1, 2))
    assert alone == shared


@pytest.mark.parametrize(("name", "published"), [("random", 114), ("corner", 217), ("greedy", 267)])
def test_classic_games_last_as_long_as_published(name, published):
    games = play_all(name, range(1, 401), jobs=1)
    assert median(game.end.move_count for game in games) == pytest.approx(published, rel=0.06)


def test_greedy_does_as_published_on_a_year_of_dailies():
    summary = summarise(list(play_all("greedy", daily_seeds(365), 300, sprint=True, jobs=1)))
    assert 195 <= summary["locked"] <= 245
    assert summary["best_tenth"] == pytest.approx(4552, rel=0.02)
