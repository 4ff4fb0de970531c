"""A review's figures as sentences, in the reader's language. A report without a figure gives "" for it."""

from django.utils.formats import localize
from django.utils.translation import gettext

from accounts.formatting import grouped
from coach.reports.reason_texts import direction_name, explain
from coach.reports.records import Fault, Option, Reason, Report

_NOTABLE_LUCK = 10  # Percentage points of risk.


def figures_text(fault: Fault) -> str:
    if not (pair := fault["figures"]):
        return ""
    words = {f"{name}_figure": grouped(round(pair[name])) for name in ("played", "better")}
    words |= {name: direction_name(fault[name]) for name in ("played", "better")}
    if fault["measure"] == "lock":
        return gettext("Risk of game over: %(played)s %(played_figure)s%%, %(better)s %(better_figure)s%%.") % words
    return gettext("Points to come: %(played)s %(played_figure)s, %(better)s %(better_figure)s.") % words


def option_text(measure: str, option: Option) -> str:
    """The figure of one move of a drill or a hint."""
    text = gettext("Risk of game over: %(figure)s%%.") if measure == "lock" else gettext("Points to come: %(figure)s.")
    return text % {"figure": grouped(round(option["figure"]))}


def reason_text(fault: Fault) -> str:
    return " ".join(sentence_of(reason) for reason in (fault["why"], fault["despite"]) if reason)


def sentence_of(reason: Reason | None) -> str:
    if not reason:
        return ""
    decimals = {key: localize(value) for key, value in reason["params"].items() if type(value) is float}
    return explain({**reason, "params": reason["params"] | decimals})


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
        return gettext("No: the new tiles were kind to you. Better moves are the way to last longer.")
    if tiles < _NOTABLE_LUCK:
        return gettext("No: good and bad tiles evened out. Better moves are the way to last longer.")
    if tiles > moves:
        return gettext("Mostly, yes: the new tiles were unkind. With more squares free, a bad tile does less harm.")
    return gettext("Partly: some tiles were unkind, but your moves cost more. Start with the turning points.")
