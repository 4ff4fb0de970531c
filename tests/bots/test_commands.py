import json
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from coach.analysis import figures
from games.bots.playing import daily_seeds, play
from games.bots.roster import BOTS
from games.engine import Record, replay
from games.management.terminal import table_text

ROOT = Path(__file__).parents[2]


def run(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return output.getvalue()


def games(*arguments):
    return json.loads(run("bots", *arguments, "--jobs=1", "--json"))["games"]


@pytest.fixture
def record_file(tmp_path):
    def write(record):
        (path := tmp_path / "record.json").write_text(json.dumps(record.as_json()))
        return str(path)

    return write


@pytest.mark.parametrize("name", BOTS)
def test_bots_lists_games_that_the_engine_agrees_with(name):
    listed = games("--bot", name, "--games=2", "--limit=30")
    assert [(game["seed"], game["move_count"]) for game in listed] == [(1, 30), (2, 30)]
    for game in listed:
        end = replay(Record("classic", game["seed"], game["moves"]))
        assert (game["score"], game["top_tile"], game["locked"]) == (end.score, end.top_tile, end.locked)


def test_bots_plays_this_sites_dailies_for_300_moves(settings):
    settings.DAILY_SALT = "pepper"
    listed = games("--bot=planner", "--mode=daily", "--games=3")
    assert [game["seed"] for game in listed] == daily_seeds(3, "pepper")
    assert max(game["move_count"] for game in listed) == 300


def test_bots_prints_a_table():
    assert "| Median moves " in run("bots", "--bot=corner", "--games=1")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "--bot --figures is required"),
        ("--bot=oracle", "choose from"),
        ("--bot=random --mode=relaxed", "choose from"),
        ("--bot=random --games=0", "whole number from 1"),
        ("--bot=random --limit=many", "whole number from 1"),
        ("--figures --json", "takes only"),
        ("--figures=no/such/folder/figures.json", "Cannot write"),
    ],
)
def test_bots_says_what_is_wrong_with_its_arguments(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run("bots", *arguments.split())


def test_the_shipped_figures_are_in_the_docs():
    shipped = json.loads(figures.PATH.read_text(encoding="utf-8"))
    docs = (ROOT / "docs/bots.md").read_text(encoding="utf-8")
    assert shipped["command"] == "manage.py bots --figures"
    for table in shipped["tables"]:
        assert table_text("", table["columns"], table["rows"]).strip() in docs


def test_review_prints_the_turning_points_or_json(record_file):
    path = record_file(Record("classic", 1, play("random", 1).moves))
    result, text = json.loads(run("review", path, "--json")), run("review", path)
    assert f"Accuracy: {result['accuracy']}" in text
    assert result["turning_points"][0]["reason"] in text


@pytest.mark.parametrize(
    ("record", "cause"), [(Record("relaxed", 1, "L"), "only 4×4"), (Record("sprint", 1, "L" * 50), "illegal")]
)
def test_review_says_why_it_refuses_a_record(record_file, record, cause):
    with pytest.raises(CommandError, match=cause):
        run("review", record_file(record))


def test_a_new_process_loads_the_search_from_disk_and_needs_no_django():
    moves = play("coach", 1, 20).moves
    script = (
        "import sys; from games.bots import coach, playing; print(playing.play('coach', 1, 20).moves);"
        "print(len(coach._search.stats.cache_misses), 'django' in sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert output.stdout.split() == [moves, "0", "False"]
