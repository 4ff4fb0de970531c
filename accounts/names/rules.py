"""The checks, each of which raises a ValidationError that names the cause."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.names import characters, words

_OTHER_ASCII = re.compile(r"(?![\w.@+-])[!-~]")
_EMOJI_STYLE = re.compile("(?<=[\u2190-\u2bff\U0001f000-\U0001faff])\ufe0f")


def normalize(name: str) -> str:
    """The name as it is stored: wide letters and ligatures made plain, with no space at either end."""
    return unicodedata.normalize("NFKC", name).strip()


def check_username(typed: str) -> None:
    """The rules for every new username. One that passes can be a segment of a URL's path."""
    name = normalize(typed)
    if any(character.isspace() for character in name):
        raise ValidationError(_("A username cannot have spaces. Try _ or - instead."), code="space")
    _check_characters(name, free_text=False)
    if symbol := _OTHER_ASCII.search(name):
        raise _character_error(symbol[0], free_text=False)
    _check_words(name)


def check_not_reserved(name: str) -> None:
    """The further rule for names that staff did not choose."""
    if words.is_reserved(normalize(name)):
        raise ValidationError(_("That name is reserved: it could be taken for the site or its staff."), code="reserved")


def clean_title(typed: str) -> str:
    """The name of a thing, such as a club, as it should be stored. It may have spaces, punctuation and emoji."""
    title = " ".join(_EMOJI_STYLE.sub("", normalize(typed)).split())  # Phones add that selector unasked.
    _check_characters(title, free_text=True)
    _check_words(title)
    return title


def _check_characters(name: str, *, free_text: bool) -> None:
    if character := characters.first_disallowed(name, free_text=free_text):
        raise _character_error(character, free_text=free_text)
    if characters.has_stray_marks(name):
        raise ValidationError(_("That name has an accent with no letter, or too many on one letter."), code="marks")


def _check_words(name: str) -> None:
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs at least one letter or digit."), code="no_letters")
    for word in name.split():
        if scripts := characters.clashing_scripts(word):
            message = _("That name mixes writing systems (%(scripts)s). Please keep to one.")
            raise ValidationError(message, code="mixed", params={"scripts": ", ".join(scripts)})
    if words.is_rude(name):
        raise ValidationError(_("That name has a word in it that could offend. Please choose another."), code="rude")


def _character_error(character: str, *, free_text: bool) -> ValidationError:
    if characters.is_invisible(character):
        message = _("That name has an invisible character in it. Try typing it instead of pasting it.")
        return ValidationError(message, code="invisible")
    if free_text:
        message = _("A name cannot have “%(character)s” in it.")
    else:
        message = _("A username cannot have “%(character)s” in it. Use letters, digits and . @ + - _ only.")
    return ValidationError(message, code="character", params={"character": character})
