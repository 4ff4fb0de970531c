"""Reading a record from JSON."""

import json
import reprlib
from dataclasses import replace
from typing import Any

from games.engine.board import Cells
from games.engine.modes import MODES
from games.engine.record import MalformedRecord, Record, Tile, clean_moves

MAX_RECORD_BYTES = 4 * 1024 * 1024
LONGEST_TIME = 2**31  # Milliseconds before one move: over three weeks.
_KIND_NAMES = {int: "a whole number", str: "text", list: "a list"}


def read_record(data: bytes) -> Record:
    """Read UTF-8, UTF-16 or UTF-32 JSON, with or without a byte-order mark."""
    return record_from_json(_parse(data))


def record_from_json(fields: dict[str, Any]) -> Record:
    """The reverse of `Record.as_json`. Unknown keys are ignored, and the moves are not played."""
    if (version := _field(fields, "format", int)) not in (1, 2):
        raise MalformedRecord(f"Unknown record format {reprlib.repr(version)}; only formats 1 and 2 are read.")
    mode = _mode(fields)
    if version == 1:
        return Record(mode, _seed(fields), _moves(fields))
    record = Record(mode, 0, _moves(fields), _start(fields, MODES[mode].size ** 2))
    if "tiles" not in fields:
        return replace(record, seed=_seed(fields))
    return replace(record, tiles=_tiles(fields, record), times=_times(fields, record))


def _mode(fields: dict[str, Any]) -> str:
    mode: str = _field(fields, "mode", str).strip().lower()
    if mode not in MODES:
        raise MalformedRecord(f"Unknown mode {reprlib.repr(mode)}; the modes are {', '.join(MODES)}.")
    return mode


def _seed(fields: dict[str, Any]) -> int:
    seed: int = _field(fields, "seed", int)
    if not 0 <= seed < 2**32:
        raise MalformedRecord(f"The seed must be from 0 to {2**32 - 1}, not {reprlib.repr(seed)}.")
    return seed


def _moves(fields: dict[str, Any]) -> str:
    return clean_moves(_field(fields, "moves", str))


def _start(fields: dict[str, Any], squares: int) -> Cells:
    cells = _field(fields, "start", list)
    allowed = [0, *(2**exponent for exponent in range(1, min(squares + 1, 35) + 1))]
    if len(cells) != squares or not any(cells):
        raise MalformedRecord(f'The record\'s "start" must have {squares} squares, and a tile on one at least.')
    for tile in cells:
        if type(tile) is not int or tile not in allowed:
            raise MalformedRecord(f'The record\'s "start" has {reprlib.repr(tile)}, which is not a tile of this board.')
    return tuple(cells)


def _tiles(fields: dict[str, Any], record: Record) -> tuple[Tile, ...]:
    tiles = _one_for_each_move(fields, "tiles", record)
    for number, tile in enumerate(tiles, 1):
        is_pair = type(tile) is list and len(tile) == 2 and type(tile[0]) is type(tile[1]) is int
        if not (is_pair and 0 <= tile[0] < len(record.start) and tile[1] in (2, 4)):
            raise MalformedRecord(f"The tile of move {number} must be a square and 2 or 4, not {reprlib.repr(tile)}.")
    return tuple(map(tuple, tiles))


def _times(fields: dict[str, Any], record: Record) -> tuple[int | None, ...]:
    times = _one_for_each_move(fields, "times", record) if "times" in fields else []
    for number, time in enumerate(times, 1):
        if time is not None and not (type(time) is int and 0 <= time <= LONGEST_TIME):
            raise MalformedRecord(f"The time of move {number} must be milliseconds or null, not {reprlib.repr(time)}.")
    return tuple(times)


def _one_for_each_move(fields: dict[str, Any], key: str, record: Record) -> list[Any]:
    items: list[Any] = _field(fields, key, list)
    if len(items) != len(record.moves):
        raise MalformedRecord(f'The record has {len(record.moves):,} moves, but {len(items):,} "{key}".')
    return items


def _parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_RECORD_BYTES:
        raise MalformedRecord(f"The record is larger than the limit of {MAX_RECORD_BYTES >> 20} MiB.")
    # Bytes that don't decode can only be harmless in a key that is ignored; anywhere else they fail below.
    text = data.decode(json.detect_encoding(data), errors="replace").strip()
    if not text:
        raise MalformedRecord("The record is empty.")
    try:
        fields = json.loads(text, strict=False)  # Not strict: long move lists get wrapped over lines.
    except json.JSONDecodeError as error:
        cause = "is cut short" if text[0] == "{" and text[-1] != "}" else "is not valid JSON"
        raise MalformedRecord(f"The record {cause} (line {error.lineno}, column {error.colno}).") from None
    except (RecursionError, ValueError):
        raise MalformedRecord("The record is nested too deeply or holds too long a number.") from None
    if not isinstance(fields, dict):
        raise MalformedRecord("A record is a JSON object with format, mode, seed and moves.")
    return fields


def _field(fields: dict[str, Any], key: str, kind: type) -> Any:
    if key not in fields:
        raise MalformedRecord(f'The record has no "{key}".')
    if type(value := fields[key]) is not kind:
        raise MalformedRecord(f'The record\'s "{key}" must be {_KIND_NAMES[kind]}, not {reprlib.repr(value)}.')
    return value
