"""Finding the starter drills in bots' games. The site reads the result with `coach.drills.selection`."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from pathlib import Path

from coach.analysis.faults import describe
from coach.analysis.grading import judge
from coach.analysis.risk_estimate import move_risks
from coach.reports.records import Fault
from games.bots.coach import UNLIMITED, Coach
from games.bots.packed import pack
from games.bots.playing import play
from games.engine import Record, states

PATH = Path(__file__).with_name("starters.json")

_PLAYERS = ("random", "corner", "greedy", "planner")
_SEEDS = range(7001, 8000)
_KINDS = 4  # No one reason may explain more than its share of the drills.
# Percentage points: the answer is safe, and every other move is as good as it or plainly worse.
_SAFE, _AS_GOOD, _PLAINLY_WORSE = 12, 1, 15


def drills(count: int) -> list[Fault]:
    """Up to `count` drills, one a game at most, with the smallest tiles first."""
    found: list[Fault] = []
    kinds: Counter[str] = Counter()
    for seed in _SEEDS:
        fresh = (drill for drill in _clear_mistakes(seed) if kinds[_code(drill)] < ceil(count / _KINDS))
        if drill := next(fresh, None):
            found.append(drill)
            kinds[_code(drill)] += 1
        if len(found) == count:
            break
    return sorted(found, key=lambda drill: sum(drill["cells"]))


def _code(drill: Fault) -> str:
    return drill["why"]["code"] if drill["why"] else "playouts"


def _clear_mistakes(seed: int) -> Iterator[Fault]:
    record, coach = Record("classic", seed, play(_PLAYERS[seed % len(_PLAYERS)], seed).moves), Coach()
    for state, played in zip(states(record), record.moves, strict=False):
        board = pack(state.cells)
        if not _is_promising(board, played):
            continue
        verdict = judge(coach, board, UNLIMITED, played)
        if verdict.grade in ("mistake", "blunder") and _is_clear(drill := describe(state.cells, UNLIMITED, verdict)):
            yield {"id": f"{board % 2**64:016x}", **drill}


def _is_promising(board: int, played: str) -> bool:
    risks = move_risks(board, UNLIMITED)
    return len(risks) > 2 and 100 * min(risks.values()) <= _SAFE <= 100 * risks[played]


def _is_clear(drill: Fault) -> bool:
    losses = [option["loss"] for option in drill["options"].values()]
    wrong = sum(loss >= _PLAINLY_WORSE for loss in losses)
    right = sum(loss <= _AS_GOOD for loss in losses)
    explained = _code(drill) != "playouts"
    safe = drill["options"][drill["better"]]["figure"] <= _SAFE
    return explained and safe and wrong + right == len(losses) and wrong >= right
