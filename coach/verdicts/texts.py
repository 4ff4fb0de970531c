"""A verdict in words. static/js/play/verdict-card.js has the same sentences, for a browser that judges by itself."""

from django.utils.translation import gettext, gettext_lazy, ngettext

from coach.habits.verdict import Verdict

# In the order of their lessons.
HABIT_NAMES = {
    "corner": gettext_lazy("Biggest tile in a corner"),
    "directions": gettext_lazy("Three directions only"),
    "room": gettext_lazy("Keeping room"),
    "pairs": gettext_lazy("Lining up pairs"),
    "chain": gettext_lazy("Big tiles in a row"),
    "zigzag": gettext_lazy("Small tiles in order"),
    "danger": gettext_lazy("Looking for danger"),
}


def sentence(verdict: Verdict) -> str:
    count = verdict["figure"]
    words = {
        "corner": gettext("Your biggest tile was in a corner for %(percent)s of your moves."),
        "room": gettext("About %(percent)s of your moves missed a chance to free a square."),
        "pairs": gettext("About %(percent)s of your moves missed a chance to line up a pair."),
        "zigzag": gettext("About %(percent)s of your moves put a tile out of order."),
        "chain": ngettext(
            "You broke up your row of big tiles %(count)s time.",
            "You broke up your row of big tiles %(count)s times.",
            count,
        ),
        "danger": ngettext(
            "%(count)s move risked game over when another was safer.",
            "%(count)s moves risked game over when another was safer.",
            count,
        ),
        "last move": gettext("Your last move had a %(percent)s chance of ending the game."),
        "kept": gettext("You kept the habits. Even good play can lose."),
        "short": gettext("This game was too short to judge your habits."),
        "expert": gettext("You are past the lessons. Only experts get this far."),
    }
    return words[verdict["finding"]] % {"count": count, "percent": gettext("%(percent)s%%") % {"percent": count}}
