"""The tables of "How the bots play", measured by playing the games."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from coach.analysis.review import review
from coach.reports.records import Report
from games.bots.parallel import map_seeds
from games.bots.playing import daily_seeds, play
from games.bots.summary import summarise, tenths
from games.bots.yardstick import lines
from games.engine import SPRINT_MOVES, Record

PATH = Path(__file__).with_name("figures.json")

Table = dict[str, Any]
Track = Callable[[Iterable[Any], str, int], Iterable[Any]]  # Results, a label and a total: a progress bar.

_SIMPLE = ("random", "corner", "greedy", "planner")
_STRONG = {
    "planner+": "Planner+",
    "coach-early": "Coach, early table only",
    "coach-quick": "Coach in a hurry",
    "coach": "Coach",
}
_REVIEWED_MOVES = 1000


@dataclass(frozen=True)
class Runner:
    """How to run the games. `most` caps each table's games, for a quick look."""

    track: Track
    jobs: int | None = None
    most: int | None = None

    def count(self, games: int) -> int:
        return min(games, self.most or games)

    def run(self, label: str, work: Callable[[int], Any], seeds: Sequence[int]) -> list[Any]:
        return list(self.track(map_seeds(work, seeds, self.jobs), label, len(seeds)))

    def summary(self, name: str, seeds: Sequence[int], **rules: Any) -> dict[str, Any]:
        return summarise(self.run(name, partial(play, name, **rules), seeds))


def tables(runner: Runner) -> list[Table]:
    return [table(runner) for table in (_dailies, _classic, coach_strength, _sprint_lengths, _accuracy)]


def _table(title: str, note: str, columns: list[str], rows: list[list[Any]]) -> Table:
    return {"title": title, "note": note, "columns": columns, "rows": rows}


def _dailies(runner: Runner) -> Table:
    ladders = runner.run("dailies", lines, daily_seeds(runner.count(365)))
    rows = []
    for rung in zip(*ladders, strict=True):
        stopped = sum(len(line.moves) < SPRINT_MOVES for line in rung)
        rows.append([rung[0].bot.capitalize(), *tenths([line.score for line in rung]), stopped])
    note = (
        f"Scores on the first {len(ladders)} Dailies. One day in ten is worse than a bad day, and one in ten "
        "better than a good day. Only the search for the best known score sees the tiles to come."
    )
    return _table("A year of Dailies", note, ["Bot", "Bad day", "Median", "Good day", "Ended early"], rows)


def _classic(runner: Runner) -> Table:
    seeds, rows = range(1, runner.count(1000) + 1), []
    for name in _SIMPLE:
        got = runner.summary(name, seeds)
        rows.append([name.capitalize(), got["median_moves"], got["median_score"], *_reached(got, 1024, 2048)])
    note = f"{len(seeds):,} Classic games each, played until no moves are left. Moves and score are medians."
    return _table("How far a simple rule goes", note, ["Bot", "Moves", "Score", "Made 1024", "Made 2048"], rows)


def coach_strength(runner: Runner) -> Table:
    seeds, rows = range(1, runner.count(60) + 1), []
    for name, label in _STRONG.items():
        got = runner.summary(name, seeds, goal=16384)
        rows.append([label, *_reached(got, 2048, 8192, 16384), round(got["ms_a_move"], 2)])
    note = f"{len(seeds)} Classic games each, up to 16384: how many made each tile, and the thinking time on one core."
    return _table("How strong the coach is", note, ["Bot", "2048", "8192", "16384", "ms a move"], rows)


def _reached(summary: dict[str, Any], *tiles: int) -> list[int]:
    return [summary["reached"][tile] for tile in tiles]


def _sprint_lengths(runner: Runner) -> Table:
    seeds, rows = daily_seeds(runner.count(365)), []
    for limit in (250, 300, 350, 400):
        games = runner.run("greedy", partial(play, "greedy", limit=limit, sprint=True), seeds)
        lasted = fmean(game.end.move_count == limit for game in games)
        greedy = summarise(games)["median_score"]
        planner = runner.summary("planner", seeds, limit=limit, sprint=True)["median_score"]
        rows.append([f"{limit} moves", f"{lasted:.0%}", greedy, planner, f"{planner / greedy - 1:+.0%}"])
    note = (
        f"Median scores on the first {len(seeds)} Dailies, had they been shorter or longer. Thinking ahead "
        "only shows in the score once a run is long enough for careless play to end it early."
    )
    return _table("Why 300 moves", note, ["Length", "Greedy lasts", "Greedy", "Planner", "Planner’s lead"], rows)


def reviewed_game(name: str, seed: int) -> Report:
    return review(Record("classic", seed, play(name, seed, _REVIEWED_MOVES).moves))


def _accuracy(runner: Runner) -> Table:
    seeds, rows = range(1, runner.count(25) + 1), []
    for name in (*_SIMPLE, "planner+", "coach"):
        reviews = runner.run(f"reviews of {name}", partial(reviewed_game, name), seeds)
        grades = "".join(each["grades"] for each in reviews)
        shares = [f"{sum(map(grades.count, letters)) / len(grades):.1%}" for letters in ("b", "imx", "mx")]
        rows.append([name.capitalize(), round(fmean(each["accuracy"] for each in reviews), 1), *shares])
    note = (
        f"The coach’s review of {len(seeds)} Classic games each, up to move {_REVIEWED_MOVES:,}. A weak bot has few "
        "faults because small tiles forgive almost anything, until one move ends the game."
    )
    return _table("The bots under review", note, ["Bot", "Accuracy", "Best moves", "Faults", "Mistakes or worse"], rows)
