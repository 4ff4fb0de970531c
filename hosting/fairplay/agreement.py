"""How often a run makes the coach's own move."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice

from games.bots.coach import UNLIMITED, Coach
from games.bots.packed import WAYS, CannotPack, pack
from hosting.fairplay.steps import Step

WINDOW = 200
HELD_FROM = 180
_STRETCHES = 10  # The number of windows sampled from a long run, so that a check stays short.


def best_agreement(steps: list[Step], move_limit: int | None) -> int:
    """The most moves shared with the coach in any `WINDOW` consecutive unforced moves; 0 if there are not so many."""
    coach, best = Coach(), 0
    for stretch in _stretches(steps):
        agreed = [_agrees(coach, step, move_limit) for step in stretch]
        best = max(best, *(sum(agreed[start : start + WINDOW]) for start in range(len(agreed) - WINDOW + 1)))
    return best


def agrees_too_often(steps: list[Step], move_limit: int | None) -> bool:
    """Whether `best_agreement` reaches `HELD_FROM`. For honest play this asks the coach about far fewer moves."""
    agrees = cache(partial(_agrees, Coach(), move_limit=move_limit))
    for stretch in _stretches(steps):
        start = 0
        while start + WINDOW <= len(stretch):
            # Read a window from its end. Every window that holds the same disagreements can then be skipped.
            misses = (index for index in reversed(range(start, start + WINDOW)) if not agrees(stretch[index]))
            if (one_too_many := next(islice(misses, WINDOW - HELD_FROM, None), None)) is None:
                return True
            start = one_too_many + 1
    return False


def _stretches(steps: list[Step]) -> list[list[Step]]:
    """Lists of at least `WINDOW` unforced moves: all of a short run, or even samples of a long one."""
    if len(steps) <= _STRETCHES * WINDOW:
        stretches = [list(_unforced(steps))]
    else:
        starts = (index * (len(steps) - WINDOW) // (_STRETCHES - 1) for index in range(_STRETCHES - 1))
        stretches = [list(islice(_unforced(steps[start:]), WINDOW)) for start in starts]
        stretches.append(list(islice(_unforced(reversed(steps)), WINDOW))[::-1])
    return [stretch for stretch in stretches if len(stretch) >= WINDOW]


def _unforced(steps: Iterable[Step]) -> Iterator[Step]:
    return (step for step in steps if len(step.ways) > 1)


def _agrees(coach: Coach, step: Step, move_limit: int | None) -> bool:
    try:
        board = pack(step.cells)
    except CannotPack:
        return False
    return WAYS[coach.choose(board, move_limit - step.number if move_limit else UNLIMITED)] == step.direction
