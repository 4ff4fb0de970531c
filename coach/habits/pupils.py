"""Pupils: bots that know the first few lessons, and pick by chance among the moves that those keep."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from time import thread_time

from coach.habits.advice import kept_moves
from coach.habits.corners import HOME
from games.engine import Cells, State, move, opening

Chooser = Callable[[Cells], str]


def pupil(lessons: int, seed: int, corner: str = HOME, careless: float = 0) -> Chooser:
    """`careless` is the share of moves that it makes at random."""
    chance = Random(seed).random  # Only `random()` is the same in every Python version.

    def choose(cells: Cells) -> str:
        kept = kept_moves(cells, corner, 0 if chance() < careless else lessons)
        return kept[int(chance() * len(kept))]

    return choose


def turns(choose: Chooser, seed: int, start: State | None = None) -> Iterator[tuple[State, str, State]]:
    """Each move of a game, between the states before and after it, until the board locks."""
    state = start or opening(seed, 4)
    while not state.locked:
        direction = choose(state.cells)
        after = move(state, seed, direction)
        assert after is not None, "a pupil chose a direction that changes nothing"
        yield state, direction, after
        state = after


def play(lessons: int, seed: int, limit: int | None = None) -> tuple[int, str, State, float]:
    """A pupil's game of at most `limit` moves: its seed, its moves, its last state and the CPU seconds that it took."""
    began, played = thread_time(), list(islice(turns(pupil(lessons, seed), seed), limit))
    return seed, "".join(direction for _, direction, _ in played), played[-1][2], thread_time() - began
