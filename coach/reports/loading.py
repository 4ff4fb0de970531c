"""Loading stored reviews, drills and hints. Only this module knows what earlier releases stored.

A version 1 review lacks most of today's keys. Release 1.1.0 could store a chance of a lock that is below the exact
one, and a reason that is false. What the coach writes now passes through unchanged, and no stored row is rewritten.
"""

from typing import Any

from coach.reports.reason_texts import UNTRANSLATED
from coach.reports.records import Fault, HintReport, Option, Reason, Report
from games.engine import DIRECTIONS, Cells, is_locked, slide


def load_report(stored: Any, first: int = 0) -> Report:
    """`first` is the position that its lists begin at, if it covers only a run's ending."""
    report: Report = stored if "version" in stored else _upgraded_report(stored)
    if report["version"] == 1:
        return report
    faults, turning_points = (list(map(load_fault, report[key])) for key in ("faults", "turning_points"))
    risk = list(report["risk"])
    for fault in faults:
        at = fault["move"] - 1 - first
        risk[at] = max(risk[at], round(min(_least_locks(fault).values())))
    return {**report, "faults": faults, "turning_points": turning_points, "risk": risk}


def load_fault(stored: Fault) -> Fault:
    least, fault = _least_locks(stored), stored.copy()
    played, better = least[fault["played"]], least[fault["better"]]
    if fault["why"] and not _is_true(fault["why"], fault):
        fault["why"] = None
    if (despite := fault["despite"]) and "played_locks" in (said := despite["params"]):
        locks = {"played_locks": max(said["played_locks"], played), "better_locks": max(said["better_locks"], better)}
        fault["despite"] = {**despite, "params": said | locks}
    if fault["measure"] == "lock" and (figures := fault["figures"]):
        fault["figures"] = {"played": max(figures["played"], played), "better": max(figures["better"], better)}
        if "options" in fault:
            fault["options"] = _with_figures_raised(fault["options"], least)
    return fault


def load_hint(stored: HintReport, cells: Cells) -> HintReport:
    if stored["measure"] != "lock":
        return stored
    return {**stored, "options": _with_figures_raised(stored["options"], _locks_on_next_tile(cells))}


def _upgraded_report(stored: Any) -> Any:
    """Version 1 described only its turning points, in English, and knew no risk but that of random moves."""
    absent = {"moves_left": None, "measure": "lock", "figures": None, "loss": 0, "despite": None}
    faults = [
        point | absent | {"why": Reason(code=UNTRANSLATED, params={"text": point["reason"]})}
        for point in stored["turning_points"]
    ]
    added = {"version": 1, "measure": "lock", "like": None, "risk": stored["danger"], "luck": None}
    return stored | added | {"faults": faults, "turning_points": faults}


def has_same_top_tile(played: Cells, better: Cells) -> bool:
    """Whether a reason that speaks of the top tile means one tile on both boards."""
    return max(played) == max(better)


def keeps_the_tiles(tile: int, before: Cells, played: Cells, better: Cells) -> bool:
    """Whether the move played merges no tiles of this value, and has all those that the better move has."""
    merges = sum(each for each in played if each > tile) > sum(each for each in before if each > tile)
    return not merges and played.count(tile) >= better.count(tile)


def _is_true(why: Reason, fault: Fault) -> bool:
    cells = tuple(fault["cells"])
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


def _with_figures_raised(options: dict[str, Option], least: dict[str, float]) -> dict[str, Option]:
    return {way: {**option, "figure": max(option["figure"], least[way])} for way, option in options.items()}
