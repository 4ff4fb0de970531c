"""2048verse replays: a header, then three base-128 digits a step. The first two steps place the opening tiles."""

import re
import string
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import MODES, PLAIN_MODES, Record, RecordError, slide, states
from games.formats.checking import Reading, cut_short, damaged, wrong_shape

SIZES = (3, 4)
_HEADER = re.compile(r"([0-9]{1,2})[x×]([0-9]{1,2})-[^_]*(_?)", re.IGNORECASE)
_CAPTION = re.compile(r"[^{<]{1,200}?(?=[2-4]x[34]-1_)")  # Such as a name and a score, copied with it from a chat.
_ALPHABET = string.digits + string.ascii_letters + "".join(map(chr, range(0xC0, 0x100))) + "¤¾"
_DIGITS = {character: digit for digit, character in enumerate(_ALPHABET)}
_DIRECTIONS = "UDLR"
# A time is a count at one of eight resolutions. For each, in milliseconds: what 0 stands for, and what 1 adds.
_BASES = (0, 256, 1024, 4096, 16_384, 65_536, 266_734, 1_053_166)
_UNITS = (1, 3, 12, 48, 192, 768, 3072, 12_288)
_NO_TIME = 255 << 3 | 7


class Step(NamedTuple):
    direction: str
    square: int
    value: int
    time: int | None


def is_replay(text: str) -> bool:
    return bool(_header(text))


def _header(text: str) -> re.Match[str] | None:
    caption = _CAPTION.match(text)
    return _HEADER.match(text) or (caption and _HEADER.match(text, caption.end()))


def read(text: str) -> Reading:
    header = _header(text)
    assert header
    size, columns, body = int(header[1]), int(header[2]), text[header.end() :]
    if size != columns or size not in SIZES:
        raise wrong_shape(size, columns)
    # The opening steps always have accented letters. A last letter may only be cut in half.
    if not set(body[:-1][:6]) <= _DIGITS.keys():
        raise RecordError(_("This replay's accented letters are garbled. Import the original file."))
    record = _record(steps := list(_steps(body, size)), size)
    if not (rest := body[3 * len(steps) :]):
        return Reading(record)
    return Reading(record, (cut_short if len(rest) <= 3 and not _is_whole(rest) else damaged)(len(record.moves) + 1))


def _is_whole(step: str) -> bool:
    return len(step) == 3 and step[2] in _DIGITS


def _steps(body: str, size: int) -> Iterator[Step]:
    """They end before the first that is incomplete or makes no sense."""
    for high, middle, low in zip(*[map(_DIGITS.get, body)] * 3, strict=False):
        if high is None or middle is None or low is None:
            return
        tile, column, row = low >> 2 & 3, low >> 4, middle & 7
        if tile > 1 or column >= size or row >= size:
            return
        yield Step(_DIRECTIONS[low & 3], row * size + column, 2 << tile, _milliseconds(high << 4 | middle >> 3))


def _milliseconds(clock: int) -> int | None:
    return None if clock == _NO_TIME else _BASES[clock & 7] + _UNITS[clock & 7] * (clock >> 3)


def _record(steps: list[Step], size: int) -> Record:
    opening, moves = {step.square: step.value for step in steps[:2]}, steps[2:]
    if len(opening) < 2:
        raise RecordError(_("This replay is cut short or damaged before its first move."))
    start = tuple(opening.get(square, 0) for square in range(size * size))
    tiles, times = tuple((step.square, step.value) for step in moves), tuple(step.time for step in moves)
    directions = "".join(step.direction for step in moves)
    return Record(PLAIN_MODES[size].key, 0, directions, start, tiles, times if any(times) else ())


def why_not_writable(size: int, start: Sequence[int], move_count: int) -> str:
    """Empty if the format can say this game."""
    if size not in SIZES:
        return _("A 2048verse replay holds a 3×3 or 4×4 game only.")
    tiles = [tile for tile in start if tile]
    if start and (len(tiles) > 2 or max(tiles) > 4 or len(tiles) + move_count < 2):
        return _("A 2048verse replay cannot start from a set position.")
    return ""


def write(record: Record) -> str:
    """A game that opened with one tile is written from after its first move, when it has two."""
    size, boards = MODES[record.mode].size, [state.cells for state in states(record)]
    skipped = int(sum(map(bool, boards[0])) == 1)
    steps = [Step("U", square, value, None) for square, value in enumerate(boards[skipped]) if value]
    steps += list(_played_steps(record, boards))[skipped:]
    return f"{size}x{size}-1_" + "".join(_characters(step, size) for step in steps)


def _played_steps(record: Record, boards: Sequence[tuple[int, ...]]) -> Iterator[Step]:
    times = record.times or [None] * len(record.moves)
    for direction, (before, after), time in zip(record.moves, pairwise(boards), times, strict=True):
        slid = slide(before, direction).cells
        square = next(square for square, tile in enumerate(after) if tile != slid[square])
        yield Step(direction, square, after[square], time)


def _characters(step: Step, size: int) -> str:
    row, column = divmod(step.square, size)
    bits = _clock(step.time) << 10 | row << 7 | column << 4 | (step.value == 4) << 2 | _DIRECTIONS.index(step.direction)
    return _ALPHABET[bits >> 14] + _ALPHABET[bits >> 7 & 127] + _ALPHABET[bits & 127]


def _clock(milliseconds: int | None) -> int:
    if milliseconds is None:
        return _NO_TIME
    resolution = bisect_right(_BASES, milliseconds) - 1
    count = min((milliseconds - _BASES[resolution]) // _UNITS[resolution], 254 if resolution == 7 else 255)
    return count << 3 | resolution
