import json
from pathlib import Path

import pytest

from coach.habits import HABITS
from coach.habits.corners import MIRRORS
from coach.habits.pupils import pupil
from coach.habits.verdict import judge
from coach.verdicts.texts import sentence
from games.engine import Record, replay, states
from tests.habits.games import GAMES, game_with
from tests.habits.other_players import masher, merger, plain_pupil, record_of, swirler
from tests.habits.trials import lesson_named
from tests.habits.vectors import judged

STRONG_GAMES = Path(__file__).parents[3] / "shared/outside/strong-games.json"
FINDINGS = {*HABITS, "last move", "kept", "short", "expert"} - {"directions"}


def verdict_on(record):
    return judge(record, replay(record).top_tile)


@pytest.mark.slow
@pytest.mark.parametrize("make", [pupil, plain_pupil])
@pytest.mark.parametrize("lessons", range(5))
def test_a_pupil_is_mostly_sent_to_its_next_lesson(make, lessons):
    named = [lesson_named(make, lessons, seed) for seed in range(8)]
    assert named.count(lessons + 1) >= 6, named


@pytest.mark.parametrize(("player", "lesson"), [(swirler, 1), (merger, 1), (masher, 2)])
def test_a_beginner_is_sent_to_the_first_lesson_that_they_lack(player, lesson):
    assert verdict_on(record_of(player(1), 1))["lesson"] == lesson


def test_a_pupil_who_knows_every_lesson_kept_the_habits():
    assert verdict_on(record_of(pupil(5, 3), 3))["finding"] == "kept"


@pytest.mark.parametrize("home", MIRRORS)
def test_the_home_corner_is_read_from_the_play(home):
    assert verdict_on(record_of(pupil(1, 2, home), 2))["corner"] == home


def test_the_corner_figure_is_the_share_of_moves_with_the_top_tile_in_a_corner():
    record = record_of(swirler(1), 1)
    boards = [state.cells for state in states(record)][1:]
    in_a_corner = [cells for cells in boards if any(cells[square] == max(cells) for square in (0, 3, 12, 15))]
    assert verdict_on(record)["figure"] == round(100 * len(in_a_corner) / len(boards))


def test_the_example_is_a_board_as_the_player_saw_it():
    game = game_with("pairs")
    example = game["verdict"]["example"]
    before = replay(Record("classic", game["seed"], game["moves"][: example["move"] - 1]))
    assert tuple(example["cells"]) == before.cells


def test_every_example_lights_a_square():
    for example in filter(None, (game["verdict"]["example"] for game in GAMES)):
        assert example["good"] + example["bad"]


@pytest.mark.parametrize("moves", [0, 1, 39])
def test_a_short_game_is_not_judged(moves):
    verdict = verdict_on(record_of(swirler(1), 1).first(moves))
    assert verdict["finding"] == "short"
    assert verdict["lesson"] is None


def test_nobody_who_made_4096_is_sent_to_a_lesson():
    assert judge(record_of(swirler(1), 1), top_tile=4096)["lesson"] is None


@pytest.mark.slow
@pytest.mark.skipif(not STRONG_GAMES.exists(), reason="needs the outside program's games")
@pytest.mark.parametrize("moves", [150, 600, 2500])
def test_a_strong_program_is_not_sent_to_the_first_two_lessons(moves):
    for game in json.loads(STRONG_GAMES.read_text()):
        assert verdict_on(Record("classic", game["seed"], game["moves"][:moves]))["lesson"] not in (1, 2)


def test_the_known_games_cover_every_finding():
    assert {game["verdict"]["finding"] for game in GAMES} == FINDINGS


def test_the_known_games_get_their_verdicts():
    for game in GAMES:
        assert judged(game["seed"], game["moves"]) == game


def test_each_finding_has_its_own_sentence():
    assert len({sentence(game_with(finding)["verdict"]) for finding in FINDINGS}) == len(FINDINGS)
