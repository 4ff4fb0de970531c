"""Finding tidy starter drills in pupils' games. The site reads the result with `coach.drills.selection`."""

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil
from pathlib import Path

from coach.analysis.faults import describe
from coach.analysis.grading import judge
from coach.analysis.risk_estimate import move_risks
from coach.course.suitable import is_tidy, pupils_boards
from coach.habits import kept_moves
from coach.reports.records import Fault
from games.bots.coach import UNLIMITED, Coach
from games.bots.packed import pack

PATH = Path(__file__).with_name("starters.json")

_SEEDS = range(7001, 8000)
_MOST_DISORDER = 4
# Percentage points: the answer is safe, and every other move is as good as it or plainly worse.
_SAFE, _AS_GOOD, _PLAINLY_WORSE = 12, 1, 10


def drills(count: int) -> list[Fault]:
    """Up to `count` drills, one a game at most. The mistakes take turns by direction, roomiest first."""
    found: dict[str, list[Fault]] = {way: [] for way in "UDLR"}
    for seed in _SEEDS:
        if not (wanted := [way for way, kept in found.items() if len(kept) < ceil(count / len(found))]):
            break
        if drill := next(_clear_mistakes(seed, wanted), None):
            found[drill["played"]].append(drill)
    rounds = zip_longest(*(sorted(kept, key=_crowding) for kept in found.values()))
    return [drill for each in rounds for drill in each if drill][:count]


def _crowding(drill: Fault) -> tuple[int, int]:
    return -drill["cells"].count(0), sum(drill["cells"])


def _code(drill: Fault) -> str:
    return drill["why"]["code"] if drill["why"] else "playouts"


def _clear_mistakes(seed: int, wanted: list[str]) -> Iterator[Fault]:
    coach = Coach()
    for cells in (cells for cells in pupils_boards(seed, 0) if is_tidy(cells, _MOST_DISORDER)):
        if not (risky := _risky_move(board := pack(cells), wanted)):
            continue
        verdict = judge(coach, board, UNLIMITED, risky)
        if verdict.grade in ("mistake", "blunder") and _is_clear(drill := describe(cells, UNLIMITED, verdict)):
            yield {"id": f"{board % 2**64:016x}", **drill}


def _risky_move(board: int, wanted: list[str]) -> str:
    """One of the wanted directions that looks far riskier than a safe move."""
    risks = {way: 100 * risk for way, risk in move_risks(board, UNLIMITED).items()}
    least = min(risks.values())
    risky = (way for way in wanted if risks.get(way, 0) - least >= _PLAINLY_WORSE)
    return next(risky, "") if len(risks) > 2 and least <= _SAFE else ""


def _is_clear(drill: Fault) -> bool:
    losses = [option["loss"] for option in drill["options"].values()]
    wrong = sum(loss >= _PLAINLY_WORSE for loss in losses)
    right = sum(loss <= _AS_GOOD for loss in losses)
    explained = _code(drill) != "playouts"
    safe = drill["options"][drill["better"]]["figure"] <= _SAFE
    taught = all(drill["options"][way]["loses_nothing"] for way in kept_moves(tuple(drill["cells"])))
    return explained and safe and taught and wrong + right == len(losses)
