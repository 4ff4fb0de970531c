"""Usernames for people whom staff vouch for. What would stop a stranger's sign-up is here only a warning."""

import unicodedata
from typing import NamedTuple

from anyascii import anyascii
from django.core.exceptions import ValidationError

from accounts import names
from accounts.models import User, fold
from accounts.names.characters import is_invisible

_DROPPED = "'’\""
_SPELLING_JOINERS = "\u200c\u200d"
_WARNINGS = {
    "rude": "It has a word that could offend.",
    "mixed": "It mixes writing systems.",
    "reserved": "It could be taken for the site or its staff.",
    "refused": "Staff once took this name away from a player.",
    "lookalike": "It looks like the name of another account.",
}


class Username(NamedTuple):
    text: str
    refusal: str = ""
    warning: str = ""


def usernames_for(people: list[str], plain_letters: bool) -> list[Username]:
    judged, earlier = [], list[tuple[str, str]]()
    for person in people:
        judged.append(username := _judge(person, _spelled(person, plain_letters), earlier))
        if not username.refusal:
            earlier.append((username.text, names.look(username.text)))
    return judged


def _spelled(person: str, plain_letters: bool) -> str:
    joined = "_".join(person.replace(",", " ").split())
    kept = [c for c in joined if c in _SPELLING_JOINERS or not (c in _DROPPED or is_invisible(c))]
    return "".join(map(_plain, kept) if plain_letters else kept)


def _plain(letter: str) -> str:
    """Only Latin letters lose their accents: other scripts have keyboards of their own."""
    return anyascii(letter) if unicodedata.name(letter, "").startswith("LATIN") else letter


def _judge(person: str, text: str, earlier: list[tuple[str, str]]) -> Username:
    if not text:
        return Username(text, "The ticked columns are empty in this row.")
    if "\n" in person:
        return Username(text, "This runs over several lines. Is a quotation mark not closed?")
    if any(fold(other) == fold(text) for other, _look in earlier):
        return Username(text, f"The list already has “{text}”. If they are two people, add an initial to one.")
    if User.objects.signing_in_as(text).exists():
        return Username(text, "That username is taken: an account with it already exists.")
    try:
        User.objects.clean_new_name(text)
    except ValidationError as error:
        warning = _WARNINGS.get(error.code or "", "")
        return Username(text, "" if warning else " ".join(error.messages), warning)
    own_look = names.look(text)
    twin = next((other for other, look in earlier if look == own_look), "")
    return Username(text, warning=twin and f"It looks like “{twin}”, also in this list.")
