"""Bots playing whole games. The engine makes each move, so every line is a legal record."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from time import thread_time
from typing import Any, NamedTuple

from games.bots.coach import UNLIMITED
from games.bots.packed import WAYS, pack
from games.bots.parallel import map_seeds
from games.bots.roster import BOTS
from games.engine import State, daily_seed, move, opening, puzzle_date


class Game(NamedTuple):
    seed: int
    moves: str
    end: State
    seconds: float

    def as_json(self) -> dict[str, Any]:
        figures = {name: getattr(self.end, name) for name in ("score", "move_count", "top_tile", "locked")}
        return {"seed": self.seed, **figures, "moves": self.moves}


@cache
def _warm_up(name: str) -> None:
    """Load the bot's compiled code, so that no game's clock counts it."""
    BOTS[name](0)(pack(opening(0, 4).cells), UNLIMITED)


def play(name: str, seed: int, limit: int = UNLIMITED, *, sprint: bool = False, goal: int = UNLIMITED) -> Game:
    """One game, until it locks, reaches `limit` moves or makes the tile `goal`. Only a sprint's limit is shown."""
    _warm_up(name)
    bot, state, moves = BOTS[name](seed), opening(seed, 4), []
    began = thread_time()
    while state.move_count != limit and not state.locked and goal not in state.cells:
        moves_left = min(limit - state.move_count, UNLIMITED) if sprint else UNLIMITED
        moves.append(WAYS[bot(pack(state.cells), moves_left)])
        after = move(state, seed, moves[-1])
        assert after is not None, f"{name} chose a direction that changes nothing"
        state = after
    return Game(seed, "".join(moves), state, thread_time() - began)


def play_all(
    name: str, seeds: Sequence[int], limit: int = UNLIMITED, *, sprint: bool = False, jobs: int | None = None
) -> Iterator[Game]:
    """A game for each seed, in order, on `jobs` cores (all of them by default)."""
    return map_seeds(partial(play, name, limit=limit, sprint=sprint), seeds, jobs)


def daily_seeds(count: int, salt: str = "") -> list[int]:
    return [daily_seed(puzzle_date(number), salt) for number in range(1, count + 1)]
