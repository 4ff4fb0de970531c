"""Correcting stored reviews, drills and hints as they are read, with the engine alone.

Release 1.1.0 could store a chance of a lock that is below an exact one, and a reason that is true of only one board.
What the coach writes now passes through unchanged.
"""

from typing import Any

from coach.reports.reason_texts import Reason
from coach.reports.records import Fault, Report
from games.engine import DIRECTIONS, Cells, is_locked, slide

Options = dict[str, dict[str, Any]]


def has_same_top_tile(played: Cells, better: Cells) -> bool:
    """Whether a reason that speaks of the top tile means one tile on both boards."""
    return max(played) == max(better)


def keeps_the_tiles(tile: int, before: Cells, played: Cells, better: Cells) -> bool:
    """Whether the move played merges no tiles of this value, and has all those that the better move has."""
    merges = sum(each for each in played if each > tile) > sum(each for each in before if each > tile)
    return not merges and played.count(tile) >= better.count(tile)


def of_report(report: Report) -> Report:
    if "faults" not in report:
        return report
    corrected = {key: [of_fault(fault) for fault in report[key]] for key in ("faults", "turning_points")}
    risk = list(report["risk"])
    for fault in corrected["faults"]:
        at = fault["move"] - 1
        risk[at] = max(risk[at], round(min(_least_locks(fault).values())))
    return report | corrected | {"risk": risk}


def of_fault(fault: Fault) -> Fault:
    least = _least_locks(fault)
    corrected = fault | {"why": fault["why"] if fault["why"] and _is_true(fault) else None}
    least_of = {role: least[fault[role]] for role in ("played", "better")}
    if fault["despite"] and "played_locks" in fault["despite"]["params"]:
        corrected["despite"] = _with_locks_raised(fault["despite"], least_of)
    if fault["measure"] == "lock":
        corrected["figures"] = {role: max(figure, least_of[role]) for role, figure in fault["figures"].items()}
        if "options" in fault:
            corrected["options"] = _with_figures_raised(fault["options"], least)
    return corrected


def of_hint(advice: dict[str, Any], cells: Cells) -> dict[str, Any]:
    if advice["measure"] != "lock":
        return advice
    return advice | {"options": _with_figures_raised(advice["options"], _locks_on_next_tile(cells))}


def _is_true(fault: Fault) -> bool:
    cells, why = tuple(fault["cells"]), fault["why"]
    played, better = (slide(cells, fault[role]).cells for role in ("played", "better"))
    if why["code"] == "pair":
        return keeps_the_tiles(why["params"]["tile"], cells, played, better)
    return why["code"] not in ("home", "evicted") or has_same_top_tile(played, better)


def _least_locks(fault: Fault) -> dict[str, float]:
    """Each open direction's percentage chance of a lock, as far as the next tile and the fault's reason show it."""
    least = _locks_on_next_tile(tuple(fault["cells"]))
    if fault["moves_left"] == 1:  # A board that locks on a run's last move has cost nothing.
        return dict.fromkeys(least, 0)
    if fault["why"] and fault["why"]["code"] in ("lock_next", "lock_soon"):
        said = fault["why"]["params"]
        least |= {fault["played"]: said["chance"], fault["better"]: said["other"]}
    return least


def _locks_on_next_tile(cells: Cells) -> dict[str, float]:
    slid = {way: slide(cells, way).cells for way in DIRECTIONS}
    return {way: _chance_of_locking(after) for way, after in slid.items() if after != cells}


def _chance_of_locking(after: Cells) -> int:
    if after.count(0) > 1:
        return 0
    odds = {2: 90, 4: 10}
    return sum(percent for tile, percent in odds.items() if is_locked(tuple(each or tile for each in after)))


def _with_figures_raised(options: Options, least: dict[str, float]) -> Options:
    return {way: option | {"figure": max(option["figure"], least[way])} for way, option in options.items()}


def _with_locks_raised(despite: Reason, least_of: dict[str, float]) -> Reason:
    params = despite["params"]
    raised = {f"{role}_locks": max(params[f"{role}_locks"], least) for role, least in least_of.items()}
    return despite | {"params": params | raised}
