"""Which characters a name may have: those of PRECIS (RFC 8264), from one writing system.

The libraries' tables take megabytes, so a process imports them only when it first checks a name.
"""

import re
import unicodedata
from itertools import groupby

from django.utils.translation import pgettext_lazy

# Letters, marks and symbols by category, which draw nothing: Hangul fillers, variation selectors, blank Braille.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
_JOINERS = "\u200c\u200d"  # Persian and Indic spelling needs them, and PRECIS knows where.
_LONE_JAMO = re.compile("[\u1100-\u1112\u1161-\u1175]")
_MOST_MARKS = 4

_SCRIPT_NAMES = {
    "ARABIC": pgettext_lazy("writing system", "Arabic"),
    "CYRILLIC": pgettext_lazy("writing system", "Cyrillic"),
    "GREEK": pgettext_lazy("writing system", "Greek"),
    "HAN": pgettext_lazy("writing system", "Chinese characters"),
    "HANGUL": pgettext_lazy("writing system", "Hangul"),
    "HEBREW": pgettext_lazy("writing system", "Hebrew"),
    "HIRAGANA": pgettext_lazy("writing system", "Hiragana"),
    "KATAKANA": pgettext_lazy("writing system", "Katakana"),
    "LATIN": pgettext_lazy("writing system", "Latin"),
}
_OTHER_SCRIPT = pgettext_lazy("writing system", "another")
# Scripts that are written together: the "highly restrictive" level of Unicode Technical Standard 39.
_WRITTEN_TOGETHER = [
    {"HAN", "HIRAGANA", "KATAKANA", "LATIN"},
    {"HAN", "HANGUL", "LATIN"},
    {"HAN", "BOPOMOFO", "LATIN"},
]


def is_invisible(character: str) -> bool:
    return unicodedata.category(character) in {"Cc", "Cf"} or bool(_BLANKS.match(character))


def first_disallowed(name: str, *, free_text: bool = False) -> str | None:
    """The first character that is not allowed where it is. Free text may also have spaces and symbols."""
    from precis_i18n import get_profile

    for character in name:
        if is_invisible(character) and character not in _JOINERS:
            return character
    try:
        # PRECIS wants whole Hangul syllables, but Koreans also write letters alone, as in ㅋㅋ.
        get_profile("FreeFormClass" if free_text else "IdentifierClass").enforce(_LONE_JAMO.sub("가", name))
    except UnicodeEncodeError as refusal:
        return name[refusal.start]
    return None


def has_stray_marks(name: str) -> bool:
    """Whether an accent has no letter, or accents are piled so as to spill over other lines."""
    piles = [len(list(run)) for are_marks, run in groupby(name, _is_mark) if are_marks]
    return any(map(_is_mark, name[:1])) or max(piles, default=0) > _MOST_MARKS


def clashing_scripts(word: str) -> list[str]:
    """The names of the word's scripts, unless they make one writing system."""
    from confusable_homoglyphs.categories import unique_aliases

    scripts = unique_aliases(word) - {"COMMON", "INHERITED"}
    if len(scripts) < 2 or any(scripts <= system for system in _WRITTEN_TOGETHER):
        return []
    return sorted({str(_SCRIPT_NAMES.get(script, _OTHER_SCRIPT)) for script in scripts})


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")
