"""The bots' benchmark tables, which the `bots` command writes, in the reader's language."""

import json
import re
from functools import cache
from importlib.resources import files
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext, gettext_noop, ngettext

from games.names import bot_name

# The file's own texts, named here so that they reach the catalogues. The bots' names are in games/names.py.
_TEXTS = (
    gettext_noop("A year of Dailies"),
    gettext_noop(
        "Scores on the first 365 Dailies. One day in ten is worse than a bad day, and one in ten better than a good "
        "day. Only the search for the best known score sees the tiles to come."
    ),
    gettext_noop("Bot"),
    gettext_noop("Bad day"),
    gettext_noop("Median"),
    gettext_noop("Good day"),
    gettext_noop("Ended early"),
    gettext_noop("How far a simple rule goes"),
    gettext_noop("1,000 Classic games each, played until no moves are left. Moves and score are medians."),
    gettext_noop("Moves"),
    gettext_noop("Score"),
    gettext_noop("Made 1024"),
    gettext_noop("Made 2048"),
    gettext_noop("How strong the coach is"),
    gettext_noop("60 Classic games each, up to 16384: how many made each tile, and the thinking time on one core."),
    gettext_noop("ms a move"),
    gettext_noop("Why 300 moves"),
    gettext_noop(
        "Median scores on the first 365 Dailies, had they been shorter or longer. Thinking ahead only shows in the "
        "score once a run is long enough for careless play to end it early."
    ),
    gettext_noop("Length"),
    gettext_noop("Greedy lasts"),
    gettext_noop("Planner’s lead"),
    gettext_noop("The bots under review"),
    gettext_noop(
        "The coach’s review of 25 Classic games each, up to move 1,000. A weak bot has few faults because small tiles "
        "forgive almost anything, until one move ends the game."
    ),
    gettext_noop("Accuracy"),
    gettext_noop("Best moves"),
    gettext_noop("Faults"),
    gettext_noop("Mistakes or worse"),
    gettext_noop("Coach in a hurry"),
    gettext_noop("Coach, early table only"),
)


def figures() -> dict[str, Any]:
    return {"command": _load()["command"], "tables": [_table(table) for table in _load()["tables"]]}


@cache
def _load() -> Any:
    """Read as a file, since the web process never imports the bots."""
    return json.loads(files("coach").joinpath("analysis/figures.json").read_text(encoding="utf-8"))


def _table(table: dict[str, Any]) -> dict[str, Any]:
    rows = [[_cell(value) for value in row] for row in [table["columns"], *table["rows"]]]
    return {"title": gettext(table["title"]), "note": gettext(table["note"]), "columns": rows[0], "rows": rows[1:]}


def _cell(value: str | float) -> str:
    if not isinstance(value, str):
        return number_format(value, force_grouping=True)
    if length := re.fullmatch(r"(\d+) moves", value):
        return ngettext("%(moves)s move", "%(moves)s moves", int(length[1])) % {"moves": length[1]}
    if share := re.fullmatch(r"(\d+\.\d)%", value):
        return f"{number_format(share[1])}%"
    return bot_name("par") if value == "Par" else gettext(value)
