"""The bots by name. A bot is shown a packed board and the moves left, so it cannot see the next tile."""

from collections.abc import Callable
from random import Random

from games.bots.coach import QUICK_EFFORT, Coach
from games.bots.packed import slide
from games.bots.planning import plan

Bot = Callable[[int, int], int]


def _open_ways(board: int) -> list[int]:
    return [way for way in range(4) if slide(board, way)[0] != board]


def _random(number: int) -> Bot:
    rng = Random(number)

    def choose(board: int, moves_left: int) -> int:
        ways = _open_ways(board)
        return ways[int(rng.random() * len(ways))]  # Only `random()` is the same in every Python version.

    return choose


def _corner(board: int, moves_left: int) -> int:
    return _open_ways(board)[0]


def _planner(tiles: int) -> Bot:
    return lambda board, moves_left: plan(board, tiles)


# Each makes a bot for one game. The number starts Random's own generator, and the others have no use for it.
BOTS: dict[str, Callable[[int], Bot]] = {
    "random": _random,
    "corner": lambda number: _corner,
    "greedy": lambda number: _planner(0),
    "planner": lambda number: _planner(1),
    "planner+": lambda number: _planner(2),
    "coach": lambda number: Coach().choose,
    "coach-quick": lambda number: Coach(QUICK_EFFORT).choose,
    "coach-early": lambda number: Coach(late_table=False).choose,
}
