"""Why a score was rejected. An entry stores a code and its figures, such as "score:1204"."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

# Each code's sentence, and the names of its figures in the order stored.
_MESSAGES = {
    "undo": (_("It used Undo."), []),
    "wrong_board": (_("It was entered on the wrong leaderboard."), []),
    "other_tiles": (_("Its tiles are not those of Daily #%(number)s."), ["number"]),
    "illegal_move": (_("Its moves cannot be replayed: move %(number)s is illegal."), ["number"]),
    "unreadable": (_("Its moves cannot be replayed: they are damaged."), []),
    "move_count": (
        ngettext_lazy("It has %(logged)s move, not %(stored)s.", "It has %(logged)s moves, not %(stored)s.", "count"),
        ["logged", "stored"],
    ),
    "score": (_("Its moves score %(score)s, which is not the score that was stored."), ["score"]),
    "other_board": (_("Its moves lead to a different board."), []),
    "unfinished": (_("It was not played to its end."), []),
}


def code(name: str, *figures: int) -> str:
    return ":".join([name, *map(str, figures)])


def explain(reason: str) -> str:
    name, *figures = reason.split(":")
    if name not in _MESSAGES:
        return reason  # The first release stored sentences.
    message, names = _MESSAGES[name]
    values = dict(zip(names, map(intcomma, figures), strict=True))
    return message % {**values, "count": int(figures[0]) if figures else 0}
