"""Games shared from andstatus/game2048: a JSON header, then a JSON object for each move and each new tile."""

import json
import re
from collections.abc import Iterator
from math import isqrt
from typing import Any

from django.utils.translation import gettext as _

from accounts.formatting import grouped
from games.engine import PLAIN_MODES, Cells, Record, RecordError, slide
from games.engine.record import LONGEST_TIME, Tile
from games.formats.checking import Reading, cut_short, damaged, wrong_shape

# JSON is parsed one object at a time, each of a bounded length, since the whole can take 20 times its size in memory.
_LONGEST_HEADER = 1 << 20
_LONGEST_TURN = 8 << 10
_OLDER_TURNS = ',"playersMoves":['  # Version 1 lists the turns at the end of the header, and has longer keys.
_BETWEEN_TURNS = re.compile(r"[,\]}]{0,2}")
_DIRECTIONS = {"up": "U", "down": "D", "left": "L", "right": "R"}
_NOT_AS_EXPECTED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_parse = json.JSONDecoder().raw_decode


class _Stop(Exception):
    """The next move cannot be used; the message says why."""


def is_game(text: str) -> bool:
    beginning = text[:_LONGEST_HEADER]
    return beginning.startswith("{") and ('"finalBoard"' in beginning or '"org.andstatus.game2048:' in beginning)


def read(text: str, rest: Iterator[str]) -> Reading:
    """`text` holds at least the header. The `rest` is read only as it is needed."""
    last_board, turns_begin = _header(text[:_LONGEST_HEADER])
    if (size := isqrt(len(last_board))) not in PLAIN_MODES:
        raise wrong_shape(size, size)
    game = _Game(size)
    try:
        for turn in _turns(text, turns_begin, rest):
            game.take(turn)
    except _Stop as stop:
        return Reading(game.record(), str(stop))
    except EOFError:
        return Reading(game.record(), cut_short(game.move))
    except _NOT_AS_EXPECTED:
        return Reading(game.record(), damaged(game.move))
    return Reading(game.record(), game.why_not_ended_on(last_board))


def _header(text: str) -> tuple[Cells, int]:
    """The game's last board, and where its turns begin."""
    before, older, _turns = text.partition(_OLDER_TURNS)
    try:
        header, end = _parse(before + "}")
        cells = tuple(_value(piece) for piece in header["finalBoard"]["pieces"])
    except _NOT_AS_EXPECTED:
        cells = ()
    if not cells or isqrt(len(cells)) ** 2 != len(cells):
        raise RecordError(_("This andstatus game is cut short or damaged before its first move."))
    return cells, len(before + older) if older else end


def _value(piece: int) -> int:
    return 2 ** range(64).index(piece) if piece else 0


def _turns(text: str, at: int, rest: Iterator[str]) -> Iterator[Any]:
    while True:
        while len(text) - at < 2 * _LONGEST_TURN and (more := next(rest, None)) is not None:
            text, at = text[at:] + more, 0
        if not (between := _BETWEEN_TURNS.match(text, at)) or (at := between.end()) == len(text):
            return
        piece = text[at : at + _LONGEST_TURN]
        try:
            turn, length = _parse(piece)
        except ValueError:
            if len(piece) < _LONGEST_TURN and piece.count("{") > piece.count("}"):
                raise EOFError from None
            raise
        yield turn
        at += length


class _Game:
    """The turns so far. A move counts once its new tile has come."""

    def __init__(self, size: int) -> None:
        self._size, self._clock = size, 0
        self._start = self._cells = (0,) * size * size
        self._moves: list[str] = []
        self._tiles: list[Tile] = []
        self._times: list[int | None] = []

    @property
    def move(self) -> int:
        """The number of the move that is being read."""
        return len(self._tiles) + 1

    def record(self) -> Record:
        times = tuple(self._times) if any(self._times) else ()
        mode, moves = PLAIN_MODES[self._size].key, "".join(self._moves)
        return Record(mode, 0, moves, self._start, tuple(self._tiles), times).first(len(self._tiles))

    def take(self, turn: dict[str, Any]) -> None:
        kind = turn.get("ply") or turn.get("moveEnum") or "place"
        parts = [part.get("move") or part.get("moveName") for part in turn.get("moves", [])]
        if kind == "load" or "load" in parts:
            self._stop(_("At move %(move)s the game loads a whole position, which these rules cannot replay."))
        if kind != "place":
            self._slide(_DIRECTIONS[kind], parts.count("merge"))
            self._times.append(self._time_until(turn.get("seconds")))
            return
        for part in turn["moves"]:
            self._place(part["first"]["piece"], **{axis: part["first"]["square"][axis] for axis in "xy"})

    def _slide(self, direction: str, merges: int) -> None:
        if self._awaits_tile:
            self._stop(_("Move %(move)s is illegal: no new tile follows it."))
        cells, _points, pairs = slide(self._cells, direction)
        if cells == self._cells:
            self._stop(_("Move %(move)s is illegal: it slides no tile."))
        if merges > pairs:
            self._stop(_("Move %(move)s is illegal: it merges a tile twice."))
        self._cells = cells
        self._moves.append(direction)

    def _place(self, piece: int, x: int, y: int) -> None:
        lines = range(self._size)
        square, value = lines.index(y) * self._size + lines.index(x), {1: 2, 2: 4}[piece]
        if self._moves and not self._awaits_tile:
            self._stop(_("Before move %(move)s, a tile appears with no move to bring it."))
        if self._cells[square]:
            self._stop(_("Move %(move)s is illegal: its new tile lands on a square that is taken."))
        self._cells = (*self._cells[:square], value, *self._cells[square + 1 :])
        if self._moves:
            self._tiles.append((square, value))
        else:
            self._start = self._cells

    def _time_until(self, seconds: object) -> int | None:
        """The file has the seconds played so far."""
        if not (isinstance(seconds, int | float) and 0 <= 1000 * seconds <= LONGEST_TIME):
            return None
        before, self._clock = self._clock, max(round(1000 * seconds), self._clock)
        return self._clock - before

    @property
    def _awaits_tile(self) -> bool:
        return len(self._moves) > len(self._tiles)

    def why_not_ended_on(self, last_board: Cells) -> str:
        if self._awaits_tile or not any(self._cells) or sum(self._cells) < sum(last_board):
            return cut_short(self.move)
        if self._cells != last_board:
            words = _("After move %(move)s, the board is not the last position that the file gives.")
            return words % {"move": grouped(self.move - 1)}
        return ""

    def _stop(self, words: str) -> None:
        raise _Stop(words % {"move": grouped(self.move)})
