"""Games to read, and a writer of andstatus files, which the site has no use for."""

import json
from dataclasses import replace
from itertools import pairwise
from random import Random

from coach.imports import storing
from games.engine import DIRECTION_NAMES, MODES, Record, move, opening, replay, slide, states
from games.formats import Game

ELSEWHERE = Record("mini", 0, "LU", (0, 0, 0, 0, 0, 0, 2, 2, 8), ((0, 2), (8, 4)), (120, None))


def played(seed=7, mode="classic", most=10_000, order="DLRU", start=()):
    """A game in which each move is the first of `order` that is open, or any open one if `order` is None."""
    state, moves, random = opening(seed, MODES[mode].size, start), "", Random(seed)
    while len(moves) < most and not MODES[mode].is_over(state):
        ways = order or random.sample("UDLR", 4)
        direction, state = next((way, after) for way in ways if (after := move(state, seed, way)))
        moves += direction
    return Record(mode, seed, moves, start)


def boards(record):
    return [state.cells for state in states(record)]


def with_own_tiles(record, time=None):
    """The same boards with no seed, and `time` milliseconds before each move."""
    tiles, cells = [], boards(record)
    for direction, (before, after) in zip(record.moves, pairwise(cells), strict=True):
        slid = slide(before, direction).cells
        tiles += [(square, tile) for square, tile in enumerate(after) if tile != slid[square]]
    times = (time,) * len(tiles) if time else ()
    return replace(record, seed=0, start=cells[0], tiles=tuple(tiles), times=times)


def place(square, value, size=4, seconds=0):
    piece = {"piece": value.bit_length() - 1, "square": {"x": square % size, "y": square // size}}
    return {"seconds": seconds, "moves": [{"move": "place", "first": piece}]}


def andstatus_objects(record):
    """The header and the turns, a second apart. Each move lists as many sliding tiles as a real one does."""
    record, size = with_own_tiles(record), MODES[record.mode].size
    last = [max(tile.bit_length() - 1, 0) for tile in boards(record)[-1]]
    objects = [{"note": "", "finalBoard": {"pieces": last, "score": 0}, "type": "org.andstatus.game2048:GameRecord:2"}]
    objects += [place(square, tile, size) for square, tile in enumerate(record.start) if tile]
    slid = {"move": "one", "first": {"piece": 1, "square": {"x": 1, "y": 0}}, "destination": {"x": 0, "y": 0}}
    for seconds, (direction, tile) in enumerate(zip(record.moves, record.tiles, strict=True), 1):
        turn = {"seconds": seconds, "moves": [slid] * 5, "player": "user", "ply": DIRECTION_NAMES[direction].lower()}
        objects += [turn, place(*tile, size, seconds)]
    return objects


def joined(objects, between=""):
    return between.join(json.dumps(each, separators=(",", ":")) for each in objects)


def as_andstatus(record):
    return joined(andstatus_objects(record))


def imported(player, record):
    return storing.store(player, Game(record, replay(record)))[0]
