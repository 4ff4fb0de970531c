"""The sentence for each reason. A report stores a code and parameters, so any language can show it.

`words` is what translates: Django by default, or `ENGLISH`, which needs no settings.
"""

from gettext import NullTranslations
from typing import Any

from django.utils import translation

from coach.reports.records import Reason

ENGLISH = NullTranslations()
UNTRANSLATED = "untranslated"  # The code of a reason that was stored as an English sentence.


def explain(reason: Reason, words: Any = translation) -> str:
    """The sentences for a fault's `why` or `despite`."""
    code, params = reason["code"], reason["params"]
    if code == UNTRANSLATED:
        return str(params["text"])
    names = {key: direction_name(params[key], words) for key in ("played", "better")}
    if code.startswith("against_"):
        text = f"{_against_a_tip(words)[code]} {_grounds(params, words)}"
    else:
        text = _reasons(params.get("count", 0), words)[code]
    return str(text % (params | names))


def direction_name(direction: str, words: Any = translation) -> str:
    names = {
        "U": words.pgettext("direction", "Up"),
        "D": words.pgettext("direction", "Down"),
        "L": words.pgettext("direction", "Left"),
        "R": words.pgettext("direction", "Right"),
    }
    return str(names[direction])


def _reasons(count: int, words: Any) -> dict[str, str]:
    return {
        "sure_lock": words.gettext(
            "%(played)s ends the game whatever tile comes; after %(better)s, the chance of going on is %(chance)s%%."
        ),
        "lock_next": words.gettext(
            "After %(played)s, the very next tile may end the game: %(chance)s%% against %(other)s%% after %(better)s."
        ),
        "lock_soon": words.ngettext(
            "After %(played)s, the game may end within %(count)s new tile: "
            "%(chance)s%% against %(other)s%% after %(better)s.",
            "After %(played)s, the game may end within %(count)s new tiles: "
            "%(chance)s%% against %(other)s%% after %(better)s.",
            count,
        ),
        "corner": words.gettext("%(played)s pulls the %(tile)s out of its home corner; %(better)s keeps it there."),
        "edge": words.gettext(
            "%(played)s slides the %(tile)s away from your home edge, so a small tile can get in behind it."
        ),
        "evicted": words.gettext(
            "After %(played)s, the next tile may land so that the %(tile)s has to leave its corner: "
            "%(chance)s%% against %(other)s%% after %(better)s."
        ),
        "merge": words.ngettext(
            "%(better)s merges tiles for %(count)s point, where %(played)s scores %(other)s.",
            "%(better)s merges tiles for %(count)s points, where %(played)s scores %(other)s.",
            count,
        ),
        "chain": words.gettext(
            "%(played)s ends your falling chain at the %(beside)s; %(better)s has the %(tile)s next in it."
        ),
        "pair": words.gettext("%(better)s lines up a pair of %(tile)ss; %(played)s leaves them apart."),
        "merge_ahead": words.ngettext(
            "%(better)s sets up a new %(tile)s: a %(chance)s%% chance of making it within %(count)s move, "
            "against %(other)s%% after %(played)s.",
            "%(better)s sets up a new %(tile)s: a %(chance)s%% chance of making it within %(count)s moves, "
            "against %(other)s%% after %(played)s.",
            count,
        ),
        "merge_later": words.ngettext(
            "%(played)s gets in the way of a new %(tile)s: within %(count)s move, "
            "%(other)s%% of games played on make it, against %(chance)s%% after %(better)s.",
            "%(played)s gets in the way of a new %(tile)s: within %(count)s moves, "
            "%(other)s%% of games played on make it, against %(chance)s%% after %(better)s.",
            count,
        ),
        "home": words.gettext("%(better)s gives the %(tile)s a home corner; %(played)s leaves it without one."),
        "no_choice": words.gettext(
            "After %(played)s, the next tile may land so that you have no choice of move: "
            "%(chance)s%% against %(other)s%% after %(better)s."
        ),
        "room_ahead": words.ngettext(
            "%(played)s leaves less to merge: %(count)s move on, free squares average %(squares)s at best, "
            "against %(other)s after %(better)s.",
            "%(played)s leaves less to merge: %(count)s moves on, free squares average %(squares)s at best, "
            "against %(other)s after %(better)s.",
            count,
        ),
        "room": words.ngettext(
            "%(played)s leaves %(count)s square free; %(better)s leaves %(other)s.",
            "%(played)s leaves %(count)s squares free; %(better)s leaves %(other)s.",
            count,
        ),
        "walled_in": words.gettext(
            "%(played)s leaves the %(tile)s walled in among much bigger tiles; %(better)s leaves no tile walled in."
        ),
        "pairs": words.ngettext(
            "%(better)s lines up %(count)s pair for the next move; %(played)s lines up %(other)s.",
            "%(better)s lines up %(count)s pairs for the next move; %(played)s lines up %(other)s.",
            count,
        ),
        "playouts": words.gettext("No one tip explains it, but games played on from %(better)s go better."),
    }


def _against_a_tip(words: Any) -> dict[str, str]:
    return {
        "against_corner": words.gettext("%(better)s goes against a tip: it takes the %(tile)s out of its corner."),
        "against_edge": words.gettext("%(better)s goes against a tip: it takes the %(tile)s off your home edge."),
        "against_chain": words.gettext("%(better)s goes against a tip: it ends your falling chain at the %(beside)s."),
        "against_room": words.gettext("%(better)s goes against a tip: it leaves fewer squares free."),
    }


def _grounds(params: dict[str, Any], words: Any) -> str:
    if "moves_left" not in params:
        return str(
            words.gettext(
                "Here staying alive comes first: %(better_locks)s%% of games end soon after it, "
                "and %(played_locks)s%% after %(played)s."
            )
        )
    return str(
        words.ngettext(
            "With %(moves_left)s move left, the points matter more than a tidy board.",
            "With %(moves_left)s moves left, the points matter more than a tidy board.",
            params["moves_left"],
        )
    )


def tip_of(reason: Reason) -> str:
    """The heading of the tip in Help that a reason rests on, or goes against."""
    tips = {
        ("corner", "home"): translation.gettext("Keep a home corner"),
        ("chain", "merge_later"): translation.gettext("Build a falling chain"),
        ("edge",): translation.gettext("Avoid the fourth direction"),
        ("room", "room_ahead", "merge"): translation.gettext("Keep squares free"),
        ("pair", "pairs", "merge_ahead"): translation.gettext("Line up pairs"),
        ("walled_in",): translation.gettext("Weigh the board that a move leaves"),
        ("sure_lock", "lock_next", "lock_soon"): translation.gettext("Think where the next tile may land"),
        ("evicted", "no_choice"): translation.gettext("Think where the next tile may land"),
    }
    return next((tip for codes, tip in tips.items() if reason["code"].removeprefix("against_") in codes), "")
