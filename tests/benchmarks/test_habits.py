"""What the lessons, the warnings and the verdict are worth. `HABIT_GAMES` plays fewer games than the targets name."""

import os
from functools import partial
from itertools import pairwise
from time import process_time

import pytest

from coach.habits import CORNERS, LAST_LESSON, pupils, slip
from coach.habits.corners import MIRRORS
from coach.habits.figures import GAMES, PupilFigures, pupil_figures
from coach.habits.verdict import judge
from games.bots.parallel import map_seeds
from games.engine import GOAL_TILE, Record, replay
from tests.habits.other_players import plain_pupil, record_of
from tests.helpers import vectors

SEEDS = range(1, int(os.environ.get("HABIT_GAMES", GAMES)) + 1)
PUPILS = pytest.mark.parametrize("make", [pupils.pupil, plain_pupil])


def test_every_lesson_is_worth_what_it_says():
    games = (map_seeds(partial(pupils.play, lessons), SEEDS) for lessons in range(LAST_LESSON + 1))
    rows = [PupilFigures.of([end for _, _, end, _ in played]) for played in games]
    print("", *rows, sep="\n")
    for before, after in pairwise(rows):
        assert after.median_score > before.median_score or after.made_2048 > before.made_2048
    assert rows[-1].made_2048 >= 0.35 * len(SEEDS)
    assert rows == pupil_figures(), "run manage.py pupils"


def guided_game(make, seed):
    """Whether it made 2048, its moves until then, and how many were held. After a warning it chooses with care."""
    corner, held = CORNERS[seed % 4], []
    careless, careful = make(LAST_LESSON, seed, corner, careless=0.1), make(LAST_LESSON, seed, corner)

    def choose(cells):
        if not slip(cells, direction := careless(cells), corner):
            return direction
        held.append(direction)
        if make is plain_pupil:  # Its own habits may want a move that is held too.
            return careful(cells, [way for way in "UDLR" if not slip(cells, way, corner)])
        return careful(cells)

    for _, _, state in pupils.turns(choose, seed):
        if state.top_tile == GOAL_TILE:
            break
    return state.top_tile == GOAL_TILE, state.move_count, len(held)


@PUPILS
def test_a_careless_pupil_who_heeds_the_warnings_makes_2048(make):
    made, moves, held = map(sum, zip(*map_seeds(partial(guided_game, make), SEEDS), strict=True))
    print(f"\n{make.__name__}: 2048 in {made / len(SEEDS):.1%} of games, with {held / moves:.1%} of moves held")
    assert made >= 0.25 * len(SEEDS)
    assert held <= moves / 20


def lesson_named(make, lessons, seed):
    record = record_of(make(lessons, seed, list(MIRRORS)[seed % 8], careless=0.03), seed)
    return judge(record, replay(record).top_tile)["lesson"]


@PUPILS
def test_the_verdict_names_the_next_lesson(make):
    seeds = SEEDS[:300]
    named = [list(map_seeds(partial(lesson_named, make, lessons), seeds)) for lessons in range(LAST_LESSON)]
    shares = [answers.count(lessons + 1) / len(seeds) for lessons, answers in enumerate(named)]
    print(f"\n{make.__name__}, knowing 0 to 4 lessons:", ", ".join(f"{share:.0%}" for share in shares))
    assert min(shares) >= 0.8


@pytest.mark.parametrize("moves", [430, 2000, 59_540])
def test_a_verdict_takes_at_most_100_ms(moves):
    game, times = vectors("long-classic"), []
    record = Record("classic", game["seed"], game["moves"][:moves])
    for _ in range(5):
        began = process_time()
        judge(record, top_tile=1024)  # So that it is not let off as an expert's.
        times.append(1000 * (process_time() - began))
    print(f"\n{moves:,} moves: {times[0]:.0f} ms at first, then {min(times):.0f} ms")
    assert max(times) <= 100
