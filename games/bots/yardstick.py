"""The bots' scores and Par, which a Sprint or a Daily is compared with."""

from operator import attrgetter
from typing import NamedTuple

from games.bots.par import best_line
from games.bots.playing import play
from games.engine import SPRINT_MOVES

LADDER = ("random", "corner", "greedy", "planner", "planner+", "coach")


class BotLine(NamedTuple):
    bot: str
    score: int
    moves: str


def lines(seed: int) -> list[BotLine]:
    """Each bot's Sprint on that seed, then "par": the best line known."""
    games = {name: play(name, seed, SPRINT_MOVES, sprint=True) for name in LADDER}
    ladder = [BotLine(name, game.end.score, game.moves) for name, game in games.items()]
    best = max([BotLine("par", *best_line(seed)), *ladder], key=attrgetter("score"))
    return [*ladder, best._replace(bot="par")]
