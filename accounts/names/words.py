"""Finding rude and reserved words in a name, however they are joined or disguised."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from accounts.names import wordlists as lists
from accounts.names.confusables import look, plainest

AS_LETTERS = str.maketrans("013457@$!", "oieastasi")
_NEW_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_DISGUISED = re.compile(r"(?<=[a-zA-Z])[\d@$!]+(?=[a-zA-Z])|(?<![\w@$!])[\d@$!](?=[a-zA-Z]{2})|(?<=[a-zA-Z])\$+")
_DRAWN_OUT = re.compile(r"(.)\1{2,}")
_LETTERS = re.compile(r"[^\W\d_]+")


def _any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(words) + ")"


_BEFORE, _AFTER = _any_of(lists.RUDE_BEFORE), _any_of(lists.RUDE_AFTER)
_AMBIGUOUS = _any_of(lists.RUDE_OR_A_NAME)
_RUDE_WORD = re.compile(
    f"{_BEFORE}*{_any_of(lists.RUDE_WORDS)}{_AFTER}*s?|{_BEFORE}+{_AMBIGUOUS}{_AFTER}*s?|{_AMBIGUOUS}{_AFTER}+s?"
)
_RUDE_STEM = re.compile(_any_of(lists.RUDE_STEMS))
_INNOCENT = re.compile(_any_of(lists.INNOCENT), re.IGNORECASE)


def is_rude(name: str) -> bool:
    return any(_are_rude(words) for words in _readings(_INNOCENT.sub(" x ", name)))


def is_reserved(name: str) -> bool:
    return any(_are_reserved(words) for words in _readings(name))


def _are_rude(words: list[str]) -> bool:
    spelled_out = "".join(word if len(word) == 1 else " " for word in words).split()
    return (
        "".join(words) in lists.RUDE_OR_A_NAME
        or any(_RUDE_WORD.fullmatch(word) or _RUDE_STEM.search(word) for word in words + spelled_out)
        or any(_is_rude_phrase(phrase) for phrase in _phrases(words))
    )


def _is_rude_phrase(phrase: str) -> bool:
    """Short words are left out, since innocent neighbours spell them: Ana_L."""
    return bool(_RUDE_STEM.fullmatch(phrase) or (len(phrase) > 5 and _RUDE_WORD.fullmatch(phrase)))


def _are_reserved(words: list[str]) -> bool:
    titles, alone = _reserved_looks()
    return _blurred("".join(words)) in alone or any(titles.fullmatch(_blurred(phrase)) for phrase in _phrases(words))


@cache
def _reserved_looks() -> tuple[re.Pattern[str], set[str]]:
    title = _any_of(map(_blurred, lists.TITLES))
    padding = _any_of(map(_blurred, lists.TITLE_PADDING))
    return re.compile(f"{padding}*{title}(?:{title}|{padding})*s?"), set(map(_blurred, lists.RESERVED_ALONE))


def _blurred(word: str) -> str:
    return look(word).replace("l", "i")


def _readings(name: str) -> Iterator[list[str]]:
    """The name as lower-case words, in each way that a reader might take it."""
    undisguised = _DISGUISED.sub(lambda found: found[0].translate(AS_LETTERS), _as_latin(name))
    for text in {name, undisguised, _DRAWN_OUT.sub(r"\1", undisguised), _DRAWN_OUT.sub(r"\1\1", undisguised)}:
        yield _LETTERS.findall(text.lower())
        yield _LETTERS.findall(_NEW_CAPITAL.sub(" ", text).lower())


def _as_latin(name: str) -> str:
    """Without accents, and with Latin letters for those that look like them."""
    plain = "".join(character if character.isascii() else plainest(character) for character in name)
    return "".join(character for character in plain if not unicodedata.combining(character))


def _phrases(words: list[str]) -> set[str]:
    """Every stretch of neighbouring words, joined."""
    return {"".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}
