"""The modes' and bots' names in the reader's language. The engine imports no Django, and knows only English."""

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
_BOTS = {
    "random": gettext_noop("Random"),
    "corner": gettext_noop("Corner"),
    "greedy": gettext_noop("Greedy"),
    "planner": gettext_noop("Planner"),
    "planner+": gettext_noop("Planner+"),
    "coach": gettext_noop("Coach"),
    "par": gettext_noop("Best known score"),
}


def bot_name(key: str) -> str:
    return gettext(_BOTS[key])


def mode_name(key: str) -> str:
    return gettext(_NAMES[key])


def mode_choices() -> list[tuple[str, str]]:
    return [(key, mode_name(key)) for key in MODES]


def run_title(mode: str, puzzle: int | None = None) -> str:
    return gettext("Daily #%(number)d") % {"number": puzzle} if puzzle else mode_name(mode)
