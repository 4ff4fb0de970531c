"""Reading a position as people paste or type it: a code, an address that ends in one, or four rows of numbers."""

import re
import unicodedata

from django.utils.translation import gettext as _

from coach.positions.codes import SQUARES, TILES, BadPosition, checked, read_code
from games.engine import Cells
from games.formats import verse

LONGEST_TEXT = 1000

_ADDRESS = re.compile(r"/(?:p|study)/(\w+)")
_GAME_KEY = re.compile(r'"(?:format|moves|finalBoard)"')
_CODE = re.compile(r"[0-9a-z]{5,}|[0-9a-z]{4}(?:[\s/,-]+[0-9a-z]{4}){3}")
_RULED_LINE = re.compile(r"^(?=.*(?:[-=─━]{2}[+|┼┬┴]|[-=─━]{7}))[-=+|: ─-╿]+$", re.MULTILINE)
_THOUSANDS = re.compile(r"\b(?:" + "|".join(f"{tile:,}".replace(",", "[,.]") for tile in TILES[9:]) + r")\b")
_ROW_END = re.compile(r"[\n/;]|\]\s*,?\s*\[")
_SQUARE = re.compile(r"\d+k?|-+|_+|[.·・*□x]|[^\W_]+")
_EMPTY = re.compile(r"-+|_+|[.·・*□x]")
_SHORT_NAMES: dict[str, int] = {f"{tile // thousand}k": tile for tile in TILES[9:] for thousand in (1000, 1024)}


def read_position(text: str) -> Cells:
    """Raises `BadPosition`."""
    if verse.is_replay(text.strip()) or _GAME_KEY.search(text):
        raise BadPosition(_("This is a whole game, not one position. Choose “Import a whole game”."))
    if len(text) > LONGEST_TEXT:
        raise BadPosition(_("That is too long for one position. Paste a code, an address or four rows of numbers."))
    text = "\n".join(unicodedata.normalize("NFKC", text).lower().splitlines())
    bare = text.strip().strip("\ufeff\u200b\"'`<>")
    if address := _ADDRESS.search(text):
        return read_code(address[1])
    if "://" in text or ".com" in text:
        raise BadPosition(_("That address holds no position. One that does ends in /p/ or /study/ and a code."))
    if _CODE.fullmatch(bare) and not _is_one_row(bare):
        return read_code(re.sub(r"\W", "", bare))
    return checked(tuple(map(_tile, _squares(text))))


def _is_one_row(text: str) -> bool:
    """Four tiles such as "8192 4096 2048 1024" look like a code in groups."""
    return set(re.split(r"\W+", text)) <= set(map(str, TILES))


def _squares(text: str) -> list[str]:
    text = _THOUSANDS.sub(lambda number: re.sub(r"\D", "", number[0]), _RULED_LINE.sub("", text))
    rows = [row for row in map(_row, _ROW_END.split(text)) if row]
    squares = [square for row in rows for square in row]
    for square in squares:
        _tile(square)
    if len(rows) == 4:
        _require_four_in_each(rows)
    if len(squares) != SQUARES:
        words = _("A board has 16 squares, and this has %(count)d. Write four rows of four, with 0 for an empty one.")
        raise BadPosition(words % {"count": len(squares)})
    return squares


def _row(line: str) -> list[str]:
    """A table's row may leave its empty squares blank."""
    fields = re.split(r"[\t,|│]", re.sub(r"^\s*[|│](.*)[|│]\s*$", r"\1", line))
    if len(fields) == 4:
        return [square for field in fields for square in _SQUARE.findall(field) or ["0"]]
    return _SQUARE.findall(line)


def _require_four_in_each(rows: list[list[str]]) -> None:
    for number, row in enumerate(rows, 1):
        if len(row) != 4:
            words = _("Row %(row)s needs 4 squares, and has %(count)d. Write 0 for an empty one.")
            raise BadPosition(words % {"row": number, "count": len(row)})


def _tile(word: str) -> int:
    if _EMPTY.fullmatch(word):
        return 0
    if word in _SHORT_NAMES:
        return _SHORT_NAMES[word]
    if not word.isdecimal():
        words = _("“%(text)s” is not a tile. Write numbers, and 0 for an empty square.")
        raise BadPosition(words % {"text": word[:20]})
    return int(word)
