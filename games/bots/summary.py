"""What a set of games adds up to."""

from collections.abc import Sequence
from statistics import median
from typing import Any

from games.bots.playing import Game

_MILESTONES = (512, 1024, 2048, 4096, 8192, 16384)


def tenths(scores: Sequence[int]) -> tuple[int, int, int]:
    """The score that marks off the worst tenth, the median, and the score that marks off the best tenth."""
    ranked = sorted(scores)
    return ranked[len(ranked) // 10], round(median(ranked)), ranked[-1 - len(ranked) // 10]


def summarise(games: Sequence[Game]) -> dict[str, Any]:
    ends = [game.end for game in games]
    worst, middle, best = tenths([end.score for end in ends])
    return {
        "games": len(ends),
        "median_moves": round(median(end.move_count for end in ends)),
        "worst_tenth": worst,
        "median_score": middle,
        "best_tenth": best,
        "locked": sum(end.locked for end in ends),
        "reached": {tile: sum(end.top_tile >= tile for end in ends) for tile in _MILESTONES},
        "ms_a_move": round(1000 * sum(game.seconds for game in games) / sum(end.move_count for end in ends), 3),
    }
