from datetime import date
from hashlib import sha256

import pytest

from games.engine import daily_seed, opening, puzzle_date, puzzle_number, read_record, replay, tile_order, tile_value
from games.engine.record import Record
from tests.helpers import DATA, vectors


def result(state):
    return {**state._asdict(), "cells": list(state.cells), "top_tile": state.top_tile, "locked": state.locked}


def test_every_tile_has_its_known_value_and_order():
    for tile in vectors("tiles"):
        assert tile_value(tile["seed"], tile["n"]) == tile["value"]
        assert tile_order(tile["seed"], tile["n"], tile["squares"]) == tile["order"]


def test_all_48_games_replay_to_their_known_results():
    games = vectors("games")
    assert len(games) == 48
    for game in games:
        record = game["record"]
        assert result(replay(Record(record["mode"], record["seed"], record["moves"]))) == game["result"]


@pytest.mark.parametrize("game", vectors("long-results"), ids=lambda game: game["file"])
def test_a_long_game_replays_to_its_known_result(game):
    assert result(replay(read_record((DATA / game["file"]).read_bytes()))) == game["result"]


def test_all_400_dailies_have_their_known_number_seed_board_and_tiles():
    dailies = vectors("dailies")
    assert len(dailies) == 400
    for daily in dailies:
        day, seed = date.fromisoformat(daily["date"]), daily["seed"]
        assert (puzzle_number(day), puzzle_date(daily["number"]), daily_seed(day)) == (daily["number"], day, seed)
        assert list(opening(seed, 4).cells) == daily["cells"]
        lines = (" ".join(map(str, [tile_value(seed, n), *tile_order(seed, n, 16)])) + "\n" for n in range(400))
        assert sha256("".join(lines).encode()).hexdigest() == daily["tiles_sha256"]
