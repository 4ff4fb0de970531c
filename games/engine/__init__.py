"""The rules of the game: pure functions over immutable values, on the standard library alone."""

from games.engine.board import DIRECTION_NAMES, DIRECTIONS, Cells, Slide, is_locked, slide
from games.engine.daily import daily_seed, puzzle_date, puzzle_number
from games.engine.modes import GOAL_TILE, MODES, PLAIN_MODES, SPRINT_MOVES, Mode
from games.engine.record import MalformedRecord, Record, RecordError
from games.engine.replaying import IllegalMove, replay, states
from games.engine.state import State, move, opening
from games.engine.tiles import tile_order, tile_value
from games.engine.undo import UNDO, Trail, resolve

__all__ = [
    "DIRECTIONS",
    "DIRECTION_NAMES",
    "GOAL_TILE",
    "MODES",
    "PLAIN_MODES",
    "SPRINT_MOVES",
    "UNDO",
    "Cells",
    "IllegalMove",
    "MalformedRecord",
    "Mode",
    "Record",
    "RecordError",
    "Slide",
    "State",
    "Trail",
    "daily_seed",
    "is_locked",
    "move",
    "opening",
    "puzzle_date",
    "puzzle_number",
    "replay",
    "resolve",
    "slide",
    "states",
    "tile_order",
    "tile_value",
]
