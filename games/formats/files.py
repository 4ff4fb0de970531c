"""Finding which kind of game a file or a pasted text holds."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import SEEK_END, BytesIO
from typing import IO

import chardet
from django.utils.translation import gettext as _

from accounts.formatting import grouped
from games.engine import RecordError
from games.formats import andstatus, twofold, verse
from games.formats.checking import Game, Reading, check

MAX_FILE_BYTES = 64 << 20  # An andstatus game takes about 550 bytes a move.
MAX_COMPACT_LENGTH = 4 << 20  # The other formats take 1 to 15.
_PIECE = 1 << 16
_DETECTED_FROM = 1 << 20  # Bytes.
_QUOTES = "\"'`“”"
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "iso8859-1"]
_BLANKS = " \t\r\n\f\v\xa0\u200b\u2028\u3000\ufeff"


def read_file(data: bytes, most_moves: int | None = None) -> Game:
    """The game in a file. It raises RecordError, which is PartlyRead if the first moves can be used."""
    return read_upload(BytesIO(data), most_moves)


def read_upload(file: IO[bytes], most_moves: int | None = None) -> Game:
    """As `read_file`. It reads a piece at a time, so a large file is never copied."""
    if (length := file.seek(0, SEEK_END)) > MAX_FILE_BYTES:
        raise RecordError(too_large())
    file.seek(0)
    found = chardet.detect(file.read(_DETECTED_FROM), include_encodings=_ENCODINGS, no_match_encoding="iso8859-1")
    if found["encoding"] is None:
        raise RecordError(_not_a_game(_("This file is not text, but %(kind)s.") % {"kind": found["mime_type"]}))
    file.seek(0)
    pieces = codecs.iterdecode(iter(partial(file.read, _PIECE), b""), found["encoding"], errors="replace")
    return _game_in(_cleaned(pieces, length), most_moves)


def read_text(text: str, most_moves: int | None = None) -> Game:
    """As `read_file`. White space means nothing in any format, so text may be wrapped anywhere."""
    pieces = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
    return _game_in(_cleaned(pieces, len(text)), most_moves)


def _cleaned(pieces: Iterable[str], length: int) -> Iterator[str]:
    """Without white space. Every format is Latin-1, and one emoji would make a long text take four times the memory."""
    kept = _unquoted(map(_without_blanks, pieces))
    if length > MAX_COMPACT_LENGTH:
        return (piece.encode("latin-1", errors="replace").decode("latin-1") for piece in kept)
    return kept


def _without_blanks(text: str) -> str:
    for blank in _BLANKS:
        text = text.replace(blank, "")
    return text


def _take(pieces: Iterator[str], length: int) -> str:
    """The next pieces, until they are longer than `length` or there are no more."""
    taken = []
    while length >= 0 and (piece := next(pieces, None)) is not None:
        taken.append(piece)
        length -= len(piece)
    return "".join(taken)


def _game_in(pieces: Iterator[str], most_moves: int | None) -> Game:
    reading = _read(_take(pieces, MAX_COMPACT_LENGTH), pieces)
    if most_moves and len(reading.record.moves) > most_moves:
        raise RecordError(_("This game is longer than the limit of %(limit)s moves.") % {"limit": grouped(most_moves)})
    return check(reading)


def too_large(limit: int = MAX_FILE_BYTES) -> str:
    return _("This file is larger than the limit of %(size)d MiB.") % {"size": limit >> 20}


def _unquoted(pieces: Iterator[str]) -> Iterator[str]:
    """A game copied from a chat may be in quotes or in a code block."""
    text = _take(pieces, _PIECE)
    marks = _QUOTES if text.startswith(tuple(_QUOTES)) else ""
    text = re.sub(r"^```+(jsonl?|te?xt)?", "", text).lstrip(marks)
    for piece in pieces:
        if piece.strip(marks) or len(text) > MAX_COMPACT_LENGTH:  # Otherwise it may be part of the closing marks.
            yield text
            text = ""
        text += piece
    yield text.rstrip(marks)


def _read(text: str, rest: Iterator[str]) -> Reading:
    """Only an andstatus game is long enough to have a `rest`."""
    if andstatus.is_game(text):
        return andstatus.read(text, rest)
    if len(text) > MAX_COMPACT_LENGTH:
        raise RecordError(too_large(MAX_COMPACT_LENGTH))
    if verse.is_replay(text):
        return verse.read(text)
    if text.startswith("{"):
        return twofold.read(text)
    raise RecordError(_what_it_is(text[:200].lower()))


def _what_it_is(beginning: str) -> str:
    if not beginning:
        return _("There is no game here: it is empty.")
    if re.match(r"replay_v\d+rpl", beginning):
        return _not_a_game(_("This is a 2048next replay."))
    if beginning.startswith(("replay_", "replay:")):
        return _("This is a 2048verse replay in the older form, which cannot be imported.")
    if re.fullmatch(r"(.*/p/)?[0-9a-h]{16}/?", beginning):
        return _("This is one position, not a game. The study board can open it.")
    if beginning.startswith(("http://", "https://")):
        return _("This is a link. Save or copy the game itself, and import that.")
    if beginning.startswith("<"):
        return _not_a_game(_("This is a web page or an XML file."))
    return _not_a_game(_("This text is not a game: it begins with %(text)s.") % {"text": repr(beginning[:12])})


def _not_a_game(what_it_is: str) -> str:
    return f"{what_it_is} {_('A game is a 2048verse replay, an andstatus game or a record from this site.')}"
