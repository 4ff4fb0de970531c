"""The simple bots against their published figures, through the `bots` command, at full size."""

import json
from functools import cache
from io import StringIO
from statistics import median

import pytest
from django.core.management import call_command


@cache
def played(bot, mode, limit=None):
    size = ["--games=1000"] if mode == "classic" else ["--games=365", f"--limit={limit}"]
    call_command("bots", f"--bot={bot}", f"--mode={mode}", *size, "--json", stdout=(output := StringIO()))
    return json.loads(output.getvalue())


def shown(label, figure):
    print(f"\n{label}: {figure:,.6g}")
    return figure


@pytest.mark.parametrize(("bot", "published"), [("random", 114), ("corner", 217), ("greedy", 267)])
def test_median_moves(bot, published):
    moves = median(game["move_count"] for game in played(bot, "classic")["games"])
    assert shown(f"{bot}, median moves", moves) == pytest.approx(published, rel=0.06)


def test_planners_median_moves():
    moves = median(game["move_count"] for game in played("planner", "classic")["games"])
    assert shown("planner, median moves", moves) >= 630


@pytest.mark.parametrize(
    ("bot", "least", "most"), [("random", 0, 2), ("corner", 0, 2), ("greedy", 5, 40), ("planner", 500, 1000)]
)
def test_games_reaching_1024(bot, least, most):
    assert least <= shown(f"{bot}, 1024", played(bot, "classic")["summary"]["reached"]["1024"]) <= most


@pytest.mark.parametrize(("bot", "least", "most"), [("greedy", 195, 245), ("planner+", 0, 2)])
def test_dailies_locked(bot, least, most):
    assert least <= shown(f"{bot}, Dailies locked", played(bot, "daily", 300)["summary"]["locked"]) <= most


@pytest.mark.parametrize(
    ("bot", "tenth", "published"), [("greedy", "best_tenth", 4552), ("planner+", "worst_tenth", 4532)]
)
def test_tenths(bot, tenth, published):
    score = played(bot, "daily", 300)["summary"][tenth]
    assert shown(f"{bot}, {tenth}", score) == pytest.approx(published, rel=0.02)


@pytest.mark.parametrize(("limit", "published"), [(250, 68), (300, 39), (350, 26), (400, 14)])
def test_how_long_greedy_lasts(limit, published):
    lasted = sum(game["move_count"] == limit for game in played("greedy", "daily", limit)["games"])
    assert shown(f"greedy, % reaching move {limit}", 100 * lasted / 365) == pytest.approx(published, abs=7)


def test_planning_pays_at_300_moves_and_not_at_250():
    def lead(limit):
        planner, greedy = (played(bot, "daily", limit)["summary"]["median_score"] for bot in ("planner", "greedy"))
        return shown(f"planner over greedy at {limit} moves", planner / greedy)

    assert lead(250) < 1.06
    assert lead(300) > 1.25
