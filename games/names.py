"""The modes' names in the reader's language. The engine knows only the English ones, since it imports no Django."""

from django.utils.translation import gettext, gettext_noop

from games.engine import MODES

_NAMES = {
    "classic": gettext_noop("Classic"),
    "relaxed": gettext_noop("Relaxed"),
    "sprint": gettext_noop("Sprint 300"),
    "daily": gettext_noop("Daily"),
    "mini": gettext_noop("Mini"),
    "large": gettext_noop("Large"),
    "huge": gettext_noop("Huge"),
}


def mode_name(key: str) -> str:
    return gettext(_NAMES[key])


def mode_choices() -> list[tuple[str, str]]:
    return [(key, mode_name(key)) for key in MODES]


def run_title(mode: str, puzzle: int | None = None) -> str:
    return gettext("Daily #%(number)d") % {"number": puzzle} if puzzle else mode_name(mode)
