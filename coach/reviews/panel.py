"""A report, arranged for the replay page. It may cover only a long run's ending."""

import json
from dataclasses import dataclass
from heapq import nlargest
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from coach.drills.selection import drills_of
from coach.reports import records, texts
from coach.reports.notes import GRADE_NAMES
from coach.reports.records import GRADES, Fault
from coach.reviews.graph import Graph, risk_graph
from coach.reviews.remarks import Remark, fault_remark, plain_remark


@dataclass
class Panel:
    report: records.Report
    moves: str

    @property
    def first(self) -> int:
        """The position that the report's lists begin at."""
        return len(self.moves) - len(self.report["grades"])

    @property
    def is_current(self) -> bool:
        return records.is_current(self.report)

    @property
    def has_drills(self) -> bool:
        return not self.first and bool(drills_of(self.report))

    @property
    def costliest(self) -> int | None:
        """The position before the costliest turning point, or failing that, the costliest fault."""
        faults = self.report["turning_points"] or self.report["faults"]
        return max(faults, key=lambda fault: fault["loss"])["move"] - 1 if faults else None

    @property
    def luck(self) -> str:
        return texts.luck_text(self.report)

    @property
    def luck_shares(self) -> dict[str, int]:
        """The percentage of the added risk that each brought. What took risk away brought none."""
        luck = self.report["luck"]
        if not luck or max(luck["moves"], luck["tiles"]) < 1:
            return {}
        moves = round(100 * max(luck["moves"], 0) / (max(luck["moves"], 0) + max(luck["tiles"], 0)))
        return {"moves": moves, "tiles": 100 - moves}

    @property
    def counts(self) -> list[tuple[str, str, Any, int]]:
        return [(grade, letter, GRADE_NAMES[grade], self.report["counts"][grade]) for letter, grade in GRADES.items()]

    @cached_property
    def remarks(self) -> dict[str, Remark]:
        """A fault's key is its position. Other moves share remarks, keyed by grade, move played and better move."""
        own = {str(fault["move"] - 1): fault_remark(fault) for fault in self.report["faults"]}
        graded = zip(self.report["grades"], self.moves[self.first :], self.report["better"], strict=True)
        shared = {letters for at, letters in enumerate(graded, self.first) if str(at) not in own}
        return own | {"".join(letters): plain_remark(*letters) for letters in sorted(shared)} | self._other_remarks

    @property
    def remarks_json(self) -> str:
        """For an attribute, since htmx drops script elements from what it swaps in."""
        return json.dumps(self.remarks, ensure_ascii=False, separators=(",", ":"))

    @property
    def _other_remarks(self) -> dict[str, Remark]:
        line = _("It sees each new tile only once it has landed, as you did.")
        return {
            "line": {"verdict": _("The coach is playing"), "grade": "best", "reason": line},
            "waiting": {"verdict": _("The coach has not reached this move yet.")},
            "end": {"verdict": _("The run ended here.")},
        }

    def remark_at(self, at: int) -> Remark:
        if not self.first <= at < len(self.moves):
            return self.remarks["waiting" if at < self.first else "end"]
        letters = self.report["grades"][at - self.first] + self.moves[at] + self.report["better"][at - self.first]
        return self.remarks.get(str(at)) or self.remarks[letters]

    @property
    def longest_remarks(self) -> list[Remark]:
        """The page keeps room for these, so that nothing moves from one remark to the next."""
        return nlargest(5, self.remarks.values(), key=lambda remark: len(remark.get("reason", "")))

    @property
    def turning_points(self) -> list[tuple[int, Fault]]:
        return [(fault["move"] - 1, fault) for fault in self.report["turning_points"]]

    @property
    def graph(self) -> Graph:
        return risk_graph(self.report, self.first)
