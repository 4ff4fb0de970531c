import random
from datetime import date
from hashlib import sha256

import pytest

from games.engine import daily_seed, opening, puzzle_date, puzzle_number, replay, tile_order, tile_value
from games.engine.record import Record
from games.engine.tiles import place
from games.formats import read_file
from tests.helpers import DATA, vectors


def result(state):
    return {**state._asdict(), "cells": list(state.cells), "top_tile": state.top_tile, "locked": state.locked}


def test_every_tile_has_its_known_value_and_order():
    for tile in vectors("tiles"):
        assert tile_value(tile["seed"], tile["n"]) == tile["value"]
        assert tile_order(tile["seed"], tile["n"], tile["squares"]) == tile["order"]


def draw(seed, n, k):
    """The tile list's formula, a word at a time."""

    def mix(x):
        x %= 2**32
        x = (x ^ x >> 16) * 0x7FEB352D % 2**32
        x = (x ^ x >> 15) * 0x846CA68B % 2**32
        return x ^ x >> 16

    return mix(mix(mix(seed) ^ mix(n + 0x9E3779B9)) + k * 0x9E3779B9)


@pytest.mark.parametrize("squares", [9, 16, 25, 36, 64])
def test_tiles_follow_the_same_formula_on_every_size(squares):
    chance = random.Random(squares)
    for _ in range(200):
        seed, n = chance.getrandbits(32), chance.randrange(10**6)
        order = sorted(range(squares), key=lambda square: draw(seed, n, square + 1))
        assert tile_order(seed, n, squares) == order
        assert place((0,) * squares, seed, n)[order[0]] == (2 if draw(seed, n, 0) % 10 else 4)


def test_all_48_games_replay_to_their_known_results():
    games = vectors("games")
    assert len(games) == 48
    for game in games:
        record = game["record"]
        assert result(replay(Record(record["mode"], record["seed"], record["moves"]))) == game["result"]


@pytest.mark.parametrize("game", vectors("long-results"), ids=lambda game: game["file"])
def test_a_long_game_replays_to_its_known_result(game):
    assert result(read_file((DATA / game["file"]).read_bytes()).state) == game["result"]


def test_all_400_dailies_have_their_known_number_seed_board_and_tiles():
    dailies = vectors("dailies")
    assert len(dailies) == 400
    for daily in dailies:
        day, seed = date.fromisoformat(daily["date"]), daily["seed"]
        assert (puzzle_number(day), puzzle_date(daily["number"]), daily_seed(day)) == (daily["number"], day, seed)
        assert list(opening(seed, 4).cells) == daily["cells"]
        lines = (" ".join(map(str, [tile_value(seed, n), *tile_order(seed, n, 16)])) + "\n" for n in range(400))
        assert sha256("".join(lines).encode()).hexdigest() == daily["tiles_sha256"]
