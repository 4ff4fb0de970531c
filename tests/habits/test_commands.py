import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from coach.habits import HABITS
from coach.habits.figures import GAMES, pupil_figures
from games.engine import Record, replay
from tests.habits.games import game_with


def output(*arguments):
    call_command(*map(str, arguments), stdout=(printed := StringIO()))
    return printed.getvalue()


@pytest.fixture
def file_of(tmp_path):
    def write(**changes):
        game = game_with("room")
        record = {"format": 1, "mode": "classic", "seed": game["seed"], "moves": game["moves"], **changes}
        (path := tmp_path / "game.json").write_text(json.dumps(record))
        return path

    return write


def test_habits_gives_the_lesson_as_json(file_of):
    assert json.loads(output("habits", file_of(), "--json"))["lesson"] == 2


def test_habits_gives_a_share_for_each_habit(file_of):
    shares = json.loads(output("habits", file_of(), "--json"))["habits"]
    assert set(shares) == set(HABITS)
    assert shares["room"] < 0.9 < shares["directions"] <= 1


def test_habits_names_the_lesson_in_words(file_of):
    assert "lesson 2, Keep room" in output("habits", file_of())


def test_habits_says_that_a_game_with_no_moves_is_too_short(file_of):
    assert "too short" in output("habits", file_of(moves=""))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"mode": "relaxed", "moves": ""}, "4×4 boards only"),
        ({"moves": "L" * 50}, "is illegal"),
        ({"seed": -1}, "seed"),
    ],
)
def test_habits_names_what_is_wrong_with_a_record(file_of, changes, cause):
    with pytest.raises(CommandError, match=cause):
        output("habits", file_of(**changes))


@pytest.mark.bots
def test_a_pupil_plays_as_a_bot():
    [game] = json.loads(output("bots", "--bot=pupil2", "--games=1", "--limit=50", "--json"))["games"]
    assert game["move_count"] == 50
    assert replay(Record("classic", game["seed"], game["moves"])).score == game["score"]


@pytest.mark.slow
def test_pupils_writes_a_row_for_each_number_of_lessons(tmp_path):
    output("pupils", tmp_path / "figures.json", "--games=1")
    assert [row["games"] for row in json.loads((tmp_path / "figures.json").read_text())["pupils"]] == [1] * 6


def test_the_quoted_figures_come_from_a_full_measurement():
    assert [row.games for row in pupil_figures()] == [GAMES] * 6
