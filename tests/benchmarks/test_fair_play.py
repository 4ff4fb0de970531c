"""Whom the fair-play checks hold, and how far the others are from it."""

import json
from pathlib import Path
from time import thread_time

import pytest

from games.bots.par import best_line
from games.bots.playing import daily_seeds, play
from games.engine import MODES, SPRINT_MOVES, Record
from hosting.fairplay.agreement import best_agreement
from hosting.fairplay.checks import Verdict, judge
from hosting.fairplay.steps import steps_of

OUTSIDE = Path(__file__).parents[3] / "shared/outside/strong-games.json"


def judged(label, games):
    """How many of the (record, lines) are held."""
    began = thread_time()
    verdicts = [judge(record, lines) for record, lines in games]
    seconds, held = (thread_time() - began) / len(games), sum(bool(verdict.finding) for verdict in verdicts)
    most = max(best_agreement(steps_of(record), MODES[record.mode].move_limit) for record, _ in games)
    print(f"\n{label}: {held} of {len(games)} held; at most {most} agreements; {seconds:.2f} s of CPU a check")
    return held


def daily(bot, seed):
    return Record("daily", seed, play(bot, seed, SPRINT_MOVES, sprint=True).moves)


@pytest.mark.parametrize("bot", ["corner", "greedy", "planner"])
def test_no_daily_of_a_simple_bot_is_held_even_if_another_player_has_played_the_same(bot):
    records = [daily(bot, seed) for seed in daily_seeds(200)]
    assert judged(bot, [(record, [(Verdict("copy"), record)]) for record in records]) == 0


@pytest.mark.parametrize("bot", ["corner", "greedy", "planner"])
def test_no_classic_of_a_simple_bot_is_held(bot):
    assert judged(bot, [(Record("classic", seed, play(bot, seed).moves), []) for seed in range(1, 201)]) == 0


@pytest.mark.skipif(not OUTSIDE.exists(), reason="The outside games are not here.")
def test_no_outside_game_is_held():
    games = json.loads(OUTSIDE.read_text())
    assert judged("outside", [(Record(game["mode"], game["seed"], game["moves"]), []) for game in games]) == 0


@pytest.mark.parametrize("source", ["par", "coach", "planner+"])
def test_every_followed_line_is_held(source):
    lines = [
        Record("daily", seed, best_line(seed)[1]) if source == "par" else daily(source, seed)
        for seed in daily_seeds(20)
    ]
    copies = [(Record("daily", line.seed, line.moves[:100]), [(Verdict("copy"), line)]) for line in lines]
    assert judged(f"100 moves of {source}", copies) == 20
