"""The browser's engine against the vectors that hold the server's."""

import json
import random
from hashlib import sha256

import pytest

from games import themes
from games.engine import MODES, move, opening
from games.templatetags.twofold import tile
from tests.engine.test_vectors import result
from tests.helpers import vectors

TILES = """async (wanted) => {
  const { tile } = await import("/static/js/engine/engine.js");
  return JSON.stringify(wanted.map(([seed, first, count, squares]) => Array.from({ length: count }, (_, i) => {
    const { value, draw } = tile(seed, first + i);
    return `${value} ${[...Array(squares).keys()].sort((a, b) => draw(a) - draw(b)).join(" ")}\\n`;
  }).join("")));
}"""

REPLAY = """async (games) => {
  const { opening, move, isLocked } = await import("/static/js/engine/engine.js");
  return games.map(([seed, size, moves]) => {
    let state = opening(seed, size);
    for (const direction of moves) state = move(state, seed, direction).state;
    const { cells, score, moveCount, merges, bestMove, mostPairs } = state;
    return { cells, score, merges, move_count: moveCount, best_move: bestMove, most_pairs: mostPairs,
             top_tile: Math.max(...cells), locked: isLocked(cells) };
  });
}"""

LABELS = """async ([ladder, values]) => {
  const { BoardView } = await import("/static/js/board/board-view.js");
  const view = new BoardView(document.createElement("div"), ladder);
  return values.map((value) => view.tile(value).outerHTML);
}"""


@pytest.fixture
def twin(visit):
    return visit("/healthz")


def tile_lines(twin, wanted):
    return json.loads(twin.evaluate(TILES, wanted))


def replay(twin, records):
    return twin.evaluate(REPLAY, [[each["seed"], MODES[each["mode"]].size, each["moves"]] for each in records])


def test_every_tile_has_its_value_and_order(twin):
    tiles = vectors("tiles")
    lines = tile_lines(twin, [[each["seed"], each["n"], 1, each["squares"]] for each in tiles])
    assert [list(map(int, line.split())) for line in lines] == [[each["value"], *each["order"]] for each in tiles]


def test_every_game_replays_to_its_result(twin):
    games = vectors("games")
    assert replay(twin, [game["record"] for game in games]) == [game["result"] for game in games]


def random_game(mode, seed):
    """A record of random moves, and its result on the server."""
    state, moves = opening(seed, MODES[mode].size), ""
    for direction in random.Random(seed).choices("UDLR", k=2000):
        if after := move(state, seed, direction):
            state, moves = after, moves + direction
    return {"mode": mode, "seed": seed, "moves": moves}, result(state)


def test_both_engines_agree_on_the_other_sizes(twin):
    games = [random_game(mode, seed) for mode in ("mini", "large", "huge") for seed in (0, 7, 2**31, 2**32 - 1)]
    assert replay(twin, [record for record, _ in games]) == [ending for _, ending in games]


def test_both_long_games_replay_to_their_results(twin):
    games = vectors("long-results")
    records = [vectors(game["file"].removesuffix(".json")) for game in games]
    assert replay(twin, records) == [game["result"] for game in games]


def test_all_400_dailies_have_their_first_board_and_their_tiles(twin):
    dailies = vectors("dailies")
    openings = replay(twin, [{"mode": "daily", "seed": daily["seed"], "moves": ""} for daily in dailies])
    lists = tile_lines(twin, [[daily["seed"], 0, 400, 16] for daily in dailies])
    assert len(dailies) == 400
    assert [first["cells"] for first in openings] == [daily["cells"] for daily in dailies]
    assert [sha256(lines.encode()).hexdigest() for lines in lists] == [daily["tiles_sha256"] for daily in dailies]


def test_tiles_are_labelled_as_the_server_labels_them_in_every_theme(twin):
    values = [2**rank for rank in range(1, 24)]
    for theme in ("numbers", "cards", "karakusa"):
        assert twin.evaluate(LABELS, [themes.ladder(theme), values]) == [tile(theme, value) for value in values]
