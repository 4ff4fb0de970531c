"""Which names look alike, by the confusables of Unicode Technical Standard 39."""

import re
import unicodedata
from functools import cache

from confusable_homoglyphs.utils import load

from accounts.names.characters import is_invisible

_DIRECTION_MARK = "\u200e"  # The library's table wraps right-to-left letters in it.
_HIDDEN_DOT = re.compile("(?<=[ijl])\u0307")
_LEADING_DIGITS = re.compile(r"^([\W\d_]+)(.*)")


def look(name: str) -> str:
    """A form that two names share if a reader could take one for the other, in any letter case."""
    visible = "".join(character for character in name if not is_invisible(character))
    as_written = plainest(_as_laid_out(unicodedata.normalize("NFKC", visible)))  # A capital I is an l only here.
    return _HIDDEN_DOT.sub("", plainest(as_written.casefold()).casefold())


def plainest(text: str) -> str:
    """The text with each character replaced by the one that stands for all its lookalikes."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


def _as_laid_out(name: str) -> str:
    """On a left-to-right page, digits show on the left of an Arabic or Hebrew name whichever end they are at."""
    right_to_left = any(unicodedata.bidirectional(character) in {"R", "AL"} for character in name)
    return _LEADING_DIGITS.sub(r"\2\1", name) if right_to_left else name


@cache
def _prototypes() -> dict[int, str]:
    """The table links a prototype to all its lookalikes, and each of those to the prototype alone."""
    links = {
        text.strip(_DIRECTION_MARK): [alike["c"].strip(_DIRECTION_MARK) for alike in alikes]
        for text, alikes in load("confusables.json").items()
    }

    def claim(text: str) -> tuple[int, int, str]:
        return -len(links.get(text, [])), -len(text), text

    return {ord(text): min([text, *alikes], key=claim) for text, alikes in links.items() if len(text) == 1}
