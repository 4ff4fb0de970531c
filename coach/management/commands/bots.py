import json
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from coach.habits import LAST_LESSON, pupils
from games.engine import SPRINT_MOVES
from games.management.arguments import count, output_path
from games.management.terminal import table_text, track

_PUPILS = {f"pupil{lessons}": lessons for lessons in range(1, LAST_LESSON + 1)}
_NAMES = ("random", "corner", "greedy", "planner", "planner+", "coach", "coach-quick", "coach-early", *_PUPILS)
_DEFAULT_GAMES = 100


class Command(BaseCommand):
    help = "Let a bot play seeds 1-N or Dailies 1-N, and report how it did."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        task = parser.add_mutually_exclusive_group(required=True)
        task.add_argument("--bot", type=str.lower, choices=_NAMES, help="who plays")
        task.add_argument(
            "--figures",
            nargs="?",
            const="",
            metavar="FILE",
            help='measure the tables of "How the bots play"; FILE defaults to the one that the page reads',
        )
        parser.add_argument("--mode", type=str.lower, choices=("classic", "daily"), help="default: classic")
        parser.add_argument("--games", type=count, metavar="N", help=f"default: {_DEFAULT_GAMES}")
        parser.add_argument(
            "--limit",
            type=count,
            metavar="MOVES",
            help=f"default: none in Classic, {SPRINT_MOVES} in a Daily",
        )
        parser.add_argument("--jobs", type=count, metavar="CORES", help="default: all of them")
        parser.add_argument("--json", action="store_true", help="print every game as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["figures"] is None:
            self._play(options["bot"], options["mode"] or "classic", options)
        elif options["mode"] or options["limit"] or options["json"]:
            raise CommandError("--figures takes only --games and --jobs.")
        else:
            self._write_figures(options["figures"], options["games"], options["jobs"])

    def _play(self, bot: str, mode: str, options: dict[str, Any]) -> None:
        from games.bots.coach import UNLIMITED
        from games.bots.parallel import map_seeds
        from games.bots.playing import Game, daily_seeds, play_all
        from games.bots.summary import summarise

        total, daily = options["games"] or _DEFAULT_GAMES, mode == "daily"
        seeds = daily_seeds(total, settings.DAILY_SALT or "") if daily else range(1, total + 1)
        limit = options["limit"] or (SPRINT_MOVES if daily else UNLIMITED)
        if bot in _PUPILS:
            playing = map_seeds(partial(pupils.play, _PUPILS[bot], limit=limit), seeds, options["jobs"])
            games = [Game(*game) for game in track(playing, bot, total)]
        else:
            games = list(track(play_all(bot, seeds, limit, sprint=daily, jobs=options["jobs"]), bot, total))
        summary = summarise(games)
        if options["json"]:
            listed = [game.as_json() for game in games]
            self.stdout.write(json.dumps({"bot": bot, "mode": mode, "summary": summary, "games": listed}))
        else:
            title = f"{bot} on {'Dailies' if daily else 'Classic seeds'} 1-{total}"
            self.stdout.write(table_text(title, ["Figure", "Result"], _rows(summary)))

    def _write_figures(self, file: str, most: int | None, jobs: int | None) -> None:
        from coach.analysis import figures

        path = output_path(file, figures.PATH)
        tables = figures.tables(figures.Runner(track, jobs, most))
        command = "manage.py bots --figures" + (f" --games {most}" if most else "")
        text = json.dumps({"command": command, "tables": tables}, indent=2, ensure_ascii=False)
        path.write_text(text + "\n", encoding="utf-8")
        for table in tables:
            self.stdout.write(table_text(table["title"], table["columns"], table["rows"]) + "\n")
        self.stdout.write(f"Wrote {path}.")


def _rows(summary: dict[str, Any]) -> list[tuple[str, float]]:
    return [
        ("Median moves", summary["median_moves"]),
        ("Score, worst tenth", summary["worst_tenth"]),
        ("Score, median", summary["median_score"]),
        ("Score, best tenth", summary["best_tenth"]),
        ("Games locked", summary["locked"]),
        *((f"Games reaching {tile}", games) for tile, games in summary["reached"].items()),
        ("CPU ms a move", summary["ms_a_move"]),
    ]
