"""How often a run makes the coach's own move."""

from games.bots.coach import UNLIMITED, Coach
from games.bots.packed import WAYS, CannotPack, pack
from hosting.fairplay.steps import Step

WINDOW = 200
HELD_FROM = 180
_STRETCHES = 10  # Of a long run only so many windows are asked about, so that one check takes seconds.


def best_agreement(steps: list[Step], move_limit: int | None) -> int:
    """The most moves shared with the coach in any `WINDOW` unforced ones running; 0 if there are not so many."""
    coach, best = Coach(), 0
    for stretch in _stretches([step for step in steps if len(step.ways) > 1]):
        agreed = [_agrees(coach, step, move_limit) for step in stretch]
        best = max(best, *(sum(agreed[start : start + WINDOW]) for start in range(len(agreed) - WINDOW + 1)))
    return best


def _stretches(steps: list[Step]) -> list[list[Step]]:
    if len(steps) <= _STRETCHES * WINDOW:
        return [steps] if len(steps) >= WINDOW else []
    starts = (index * (len(steps) - WINDOW) // (_STRETCHES - 1) for index in range(_STRETCHES))
    return [steps[start : start + WINDOW] for start in starts]


def _agrees(coach: Coach, step: Step, move_limit: int | None) -> bool:
    try:
        board = pack(step.cells)
    except CannotPack:
        return False
    return WAYS[coach.choose(board, move_limit - step.number if move_limit else UNLIMITED)] == step.direction
