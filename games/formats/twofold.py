"""Our own records: the reverse of `Record.as_json`. Unknown keys are ignored."""

import json
import re
import reprlib
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

from django.utils.translation import gettext as _

from accounts.formatting import grouped
from games.engine import MODES, Cells, Record, RecordError
from games.engine.record import LONGEST_TIME
from games.formats.checking import Reading, cut_short, damaged

Fields = dict[str, Any]


def read(text: str) -> Reading:
    try:
        fields = _parse(text)
    except (ValueError, RecursionError) as error:
        if (record := _before_the_cut(text)) is None:
            at = error.pos if isinstance(error, json.JSONDecodeError) else 0
            words = _("This record is cut short or damaged: it is not valid JSON near %(value)s.")
            raise _wrong(words, text[max(at - 15, 0) : at + 5]) from None
        return Reading(record, cut_short(len(record.moves) + 1))
    return _read_fields(fields)


def _parse(text: str) -> Any:
    """Some programs write 7 as 7.0."""
    return json.loads(text, parse_float=lambda word: int(number) if (number := float(word)).is_integer() else number)


def _before_the_cut(text: str) -> Record | None:
    """Close the JSON where it may have been cut: in the moves, in a list, or between two keys."""
    to_bracket, to_comma = text.rpartition("]")[0], text.rpartition(",")[0]
    closings = [text + '"}', text + "}", to_bracket + "]]}", to_comma + "]}", to_comma + "}"]
    for closed in [] if text.endswith("}") else closings:
        with suppress(ValueError, RecursionError):
            return _read_fields(_parse(closed)).record
    return None


def _read_fields(fields: Fields) -> Reading:
    if "runs" in fields and "player" in fields:
        raise RecordError(_("This is the download of all your data. Import one run's record instead."))
    if not fields.keys() & {"format", "moves"}:
        raise RecordError(_("This JSON is neither a record from this site nor an andstatus game."))
    version, mode = _version(fields), _mode(fields)
    start = read_start(_field(fields, "start", list), MODES[mode].size ** 2) if version == 2 else ()
    has_tiles = version == 2 and "tiles" in fields
    seed = 0 if has_tiles else _seed(fields)
    record = Record(mode, seed, "".join(_field(fields, "moves", str).split()), start)
    return _with_legible_moves(_with_tiles(record, fields) if has_tiles else record)


def _with_legible_moves(record: Record) -> Reading:
    """The moves as far as each is a direction and has its tile."""
    stray = re.search("[^UDLRudlr]", record.moves)
    tiled = len(record.moves if record.tiles is None else record.tiles)
    count = min(stray.start() if stray else len(record.moves), tiled)
    legible = replace(record.first(count), moves=record.moves[:count].upper())
    if stray and stray.start() == count:
        words = _("Move %(move)s is %(letter)s, which is not one of U, D, L, R.")
        return Reading(legible, words % {"move": grouped(count + 1), "letter": repr(stray.group())})
    return Reading(legible, damaged(count + 1) if count < len(record.moves) else "")


def _with_tiles(record: Record, fields: Fields) -> Record:
    """A time that is missing or makes no sense counts as not kept."""
    tiles = takewhile(lambda tile: _is_tile(tile, len(record.start)), _field(fields, "tiles", list))
    given = _field(fields, "times", list) if "times" in fields else []
    times = [time if type(time) is int and 0 <= time <= LONGEST_TIME else None for time in given]
    times += [None] * (len(record.moves) - len(times))
    return replace(record, tiles=tuple(map(tuple, tiles)), times=tuple(times) if any(times) else ())


def _is_tile(tile: Any, squares: int) -> bool:
    is_pair = type(tile) is list and len(tile) == 2 and type(tile[0]) is type(tile[1]) is int
    return is_pair and 0 <= tile[0] < squares and tile[1] in (2, 4)


def _version(fields: Fields) -> int:
    version: int = _field(fields, "format", int)
    if version not in (1, 2):
        raise _wrong(_("Unknown record format %(value)s; only formats 1 and 2 are read."), version)
    return version


def _mode(fields: Fields) -> str:
    mode: str = _field(fields, "mode", str).strip().lower()
    if mode not in MODES:
        raise _wrong(_("Unknown mode %(value)s; the modes are %(modes)s."), mode, modes=", ".join(MODES))
    return mode


def _seed(fields: Fields) -> int:
    seed: int = _field(fields, "seed", int)
    if not 0 <= seed < 2**32:
        raise _wrong(_("The seed must be from 0 to 4294967295, not %(value)s."), seed)
    return seed


def read_start(cells: list[Any], squares: int) -> Cells:
    if len(cells) != squares or not any(cells):
        raise RecordError(_("The record's start must have %(count)d squares, not all empty.") % {"count": squares})
    allowed = [0, *(2**exponent for exponent in range(1, min(squares + 1, 35) + 1))]
    for tile in cells:
        if type(tile) is not int or tile not in allowed:
            raise _wrong(_("The record's start has %(value)s, which is not a tile of this board."), tile)
    return tuple(cells)


def _field(fields: Fields, key: str, kind: type) -> Any:
    if key not in fields:
        raise RecordError(_('The record has no "%(key)s".') % {"key": key})
    if type(value := fields[key]) is not kind:
        wanted = {int: _("a whole number"), str: _("text"), list: _("a list")}[kind]
        raise _wrong(_('The record\'s "%(key)s" must be %(wanted)s, not %(value)s.'), value, key=key, wanted=wanted)
    return value


def _wrong(words: str, value: object, **more: str) -> RecordError:
    return RecordError(words % {"value": reprlib.repr(value), **more})
