"""Records: a mode, a seed and the moves, as JSON."""

import json
import re
import reprlib
from dataclasses import asdict, dataclass
from typing import Any

from games.engine.board import DIRECTIONS
from games.engine.modes import MODES

FORMAT = 1
MAX_RECORD_BYTES = 4 * 1024 * 1024


class RecordError(ValueError):
    """A record cannot be used; the message says why."""


class MalformedRecord(RecordError):
    """The text is not a record."""


@dataclass(frozen=True)
class Record:
    mode: str
    seed: int
    moves: str

    def as_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}


def clean_moves(text: str, letters: str = DIRECTIONS) -> str:
    """Moves as people write them (any case, any white space) in their stored form."""
    moves = "".join(text.split())
    if stray := re.search(f"[^{letters}{letters.lower()}]", moves):
        raise MalformedRecord(
            f"Move {stray.start() + 1} is {stray.group()!r}, which is not one of {', '.join(letters)}."
        )
    return moves.upper()


def read_record(data: bytes) -> Record:
    """Read UTF-8, UTF-16 or UTF-32 JSON, with or without a byte-order mark. Unknown keys are ignored."""
    fields = _parse(data)
    if (version := _field(fields, "format", int)) != FORMAT:
        raise MalformedRecord(f"Unknown record format {reprlib.repr(version)}; only format {FORMAT} is read.")
    if (mode := _field(fields, "mode", str).strip().lower()) not in MODES:
        raise MalformedRecord(f"Unknown mode {reprlib.repr(mode)}; the modes are {', '.join(MODES)}.")
    if not 0 <= (seed := _field(fields, "seed", int)) < 2**32:
        raise MalformedRecord(f"The seed must be from 0 to {2**32 - 1}, not {reprlib.repr(seed)}.")
    return Record(mode, seed, clean_moves(_field(fields, "moves", str)))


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
        wanted = "a whole number" if kind is int else "text"
        raise MalformedRecord(f'The record\'s "{key}" must be {wanted}, not {reprlib.repr(value)}.')
    return value
