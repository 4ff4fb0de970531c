"""Fonts for pictures. The server draws them, so there is no device font to fall back on."""

from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import get_language, to_locale
from PIL import ImageFont

_UNASSIGNED = "\U0010ffff"


class Span(NamedTuple):
    words: str
    font: ImageFont.FreeTypeFont


def can_write(words: str) -> bool:
    fonts = _fonts()
    return all(_font_for(letter, fonts) for letter in _plain(words))


def spans(words: str, size: float) -> list[Span]:
    """The words, split where the font changes. A letter that no font has is left out."""
    fonts = _fonts()
    by_font = groupby(_plain(words), lambda letter: _font_for(letter, fonts))
    return [Span("".join(letters), ImageFont.truetype(path, size)) for path, letters in by_font if path]


def _plain(words: str) -> str:
    """Languages group digits with spaces that few fonts have."""
    return " ".join(words.split())


def _fonts() -> tuple[Path, ...]:
    """The site's own, then those in the languages' folders, with the reader's first."""
    extra = [path for folder in settings.LOCALE_PATHS for path in sorted(Path(folder).glob("*/*.[ot]tf"))]
    extra.sort(key=lambda path: path.parent.name != to_locale(get_language() or settings.LANGUAGE_CODE))
    return (settings.ASSETS_DIR / "static/fonts/bricolage-bold.ttf", *extra)


@lru_cache(maxsize=4096)
def _font_for(letter: str, fonts: tuple[Path, ...]) -> Path | None:
    return next((path for path in fonts if _has(path, letter)), None)


def _has(path: Path, letter: str) -> bool:
    """A font draws the same box for every letter that it lacks."""
    font = ImageFont.truetype(path, 24, layout_engine=ImageFont.Layout.BASIC)
    return letter == " " or bytes(font.getmask(letter)) != bytes(font.getmask(_UNASSIGNED))
