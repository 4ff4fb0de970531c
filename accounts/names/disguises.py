"""Recognising a name that has been respelled."""

import re

from accounts.names.confusables import look
from accounts.names.words import AS_LETTERS

_REPEATED = re.compile(r"(.)\1+")
_NUMBERED = re.compile(r"^[\W\d_]+|[\W\d_]+$")
_SHORTEST_PART = 5  # A shorter name turns up inside others by chance.


def undisguised(name: str) -> str:
    """The same for names that differ in case, accents, punctuation, doubled letters, or digits put for letters."""
    letters = look(name.casefold().translate(AS_LETTERS)).replace("l", "i")
    return _REPEATED.sub(r"\1", "".join(filter(str.isalnum, letters)))


def spellings(name: str) -> set[str]:
    """The name undisguised, with and without a number at either end."""
    return {undisguised(name), undisguised(_NUMBERED.sub("", name))} - {""}


def repeats(new: str, old: str) -> bool:
    """Whether the new name is the old one respelled, renumbered or padded."""
    parts = {part for part in spellings(old) if len(part) >= _SHORTEST_PART}
    return bool(spellings(new) & spellings(old)) or any(part in undisguised(new) for part in parts)
