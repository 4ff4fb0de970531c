"""Whether moves follow a rule that two players could each have thought of, and so prove no copying."""

from collections import Counter, defaultdict
from itertools import product

from games.bots.coach import UNLIMITED
from games.bots.packed import WAYS, pack
from games.bots.roster import BOTS
from hosting.fairplay.steps import Step

SIMPLE_BOTS = ("greedy", "planner")
LONGEST_LOOP = 8
_SLIPS = 0.05


def explain(steps: list[Step]) -> bool:
    misses = min(_misses_of_habit(steps), *(_misses_of_bot(name, steps) for name in SIMPLE_BOTS))
    return misses <= _SLIPS * len(steps) or _is_loop(steps)


def _misses_of_habit(steps: list[Step]) -> int:
    """A habit looks only at the last two moves and at which ways are open: a corner's order, a swing, a spin."""
    answers: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for step in steps:
        answers[step.before, step.ways][step.direction] += 1
    return sum(counts.total() - max(counts.values()) for counts in answers.values())


def _misses_of_bot(name: str, steps: list[Step]) -> int:
    bot = BOTS[name](0)
    return sum(WAYS[bot(pack(step.cells), UNLIMITED)] != step.direction for step in steps)


def _is_loop(steps: list[Step]) -> bool:
    """Whether repeating a short sequence of keys makes these moves."""
    choices = [(step.ways, step.direction) for step in steps]
    loops = (keys for length in range(2, LONGEST_LOOP + 1) for keys in product(WAYS, repeat=length))
    return any(_loop_makes(keys, choices) for keys in loops)


def _loop_makes(keys: tuple[str, ...], choices: list[tuple[str, str]]) -> bool:
    for ways, direction in choices:
        place = next((place for place, key in enumerate(keys) if key in ways), None)  # The others change nothing.
        if place is None or keys[place] != direction:
            return False
        keys = keys[place + 1 :] + keys[: place + 1]
    return True
