"""A review's figures as sentences, in the reader's language. A report without a figure gives "" for it."""

from django.utils.formats import localize
from django.utils.translation import gettext

from accounts.formatting import grouped
from coach.reports.reason_texts import explain
from coach.reports.records import LOCK_MOVES, Fault, Option, Reason, Report
from games.engine import SPRINT_MOVES

_NOTABLE_LUCK = 10  # Percentage points of risk.


def figures_text(fault: Fault) -> str:
    if not (pair := fault["figures"]):
        return ""
    figures = {name: grouped(round(pair[name])) for name in ("played", "better")}
    if fault["measure"] == "lock":
        text = gettext("Locks within %(moves)s moves: %(played)s%% against %(better)s%%.")
        return text % (figures | {"moves": LOCK_MOVES})
    text = gettext("Points still to come by move %(moves)s: %(played)s against %(better)s.")
    return text % (figures | {"moves": SPRINT_MOVES})


def option_text(measure: str, option: Option) -> str:
    """The figure of one move of a drill or a hint."""
    figure = grouped(round(option["figure"]))
    if measure == "lock":
        return gettext("Locks within %(moves)s moves: %(figure)s%%.") % {"moves": LOCK_MOVES, "figure": figure}
    return gettext("Points still to come by move %(moves)s: %(figure)s.") % {"moves": SPRINT_MOVES, "figure": figure}


def reason_text(fault: Fault) -> str:
    return " ".join(explain(_localized(reason)) for reason in (fault["why"], fault["despite"]) if reason)


def _localized(reason: Reason) -> Reason:
    decimals = {key: localize(value) for key, value in reason["params"].items() if type(value) is float}
    return {**reason, "params": reason["params"] | decimals}


def failure_text(failure: str) -> str:
    """Why a review was given up. An old review stored the sentence itself."""
    sentences = {
        "size": gettext("The coach reviews 4×4 runs only."),
        "empty": gettext("This run has no moves to review."),
        "tiles": gettext("This run’s tiles are larger than the coach can follow."),
        "error": gettext("The coach could not review this run."),
    }
    return sentences.get(failure, failure)


def luck_text(report: Report) -> str:
    """The answer to "was it luck?", or "" for a run that has none.

    Luck is measured in risk, so it says nothing of a run that is judged by points, or of one that was never at risk.
    """
    if not (luck := report["luck"]) or report["measure"] != "lock":
        return ""
    moves, tiles = luck["moves"], luck["tiles"]
    if max(*report["risk"], abs(moves), abs(tiles), luck["rise"]) < _NOTABLE_LUCK:
        return ""
    if tiles <= -_NOTABLE_LUCK:
        return gettext("The tiles were kind: they took away more risk than they brought.")
    if tiles < _NOTABLE_LUCK:
        return gettext("Luck played little part: good and bad tiles evened out.")
    if tiles > moves:
        return gettext("You were unlucky: the tiles brought more risk than your moves did.")
    return gettext("The tiles were unkind, but your moves brought more risk than they did.")
