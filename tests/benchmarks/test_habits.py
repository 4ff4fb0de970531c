"""What the lessons, the warnings and the verdict are worth.

A careless pupil makes one move in ten at random. The other pupils share no code with ours: they ask the habits in
another order, begin the chain at 32, and keep neighbours close in place of avoiding zigzags. The verdict's limits were
chosen on seeds 0 to 119 of both kinds, and it is tested on seeds from 1,001.
"""

from functools import partial
from itertools import pairwise
from time import process_time

import pytest

from coach.habits import LAST_LESSON, pupils
from coach.habits.figures import GAMES, PupilFigures, pupil_figures
from coach.habits.verdict import judge
from games.bots.parallel import map_seeds
from games.engine import Record
from tests.habits.other_players import plain_pupil
from tests.habits.trials import guided_game, lesson_named
from tests.helpers import vectors

SEEDS = range(1, GAMES + 1)
PUPILS = pytest.mark.parametrize("make", [pupils.pupil, plain_pupil])


def test_every_lesson_is_worth_what_it_says():
    games = (map_seeds(partial(pupils.play, lessons), SEEDS) for lessons in range(LAST_LESSON + 1))
    rows = [PupilFigures.of([end for _, _, end, _ in played]) for played in games]
    print("", *rows, sep="\n")
    for before, after in pairwise(rows):
        assert after.median_score > before.median_score or after.made_2048 > before.made_2048
    assert rows[-1].made_2048 >= 0.35 * len(SEEDS)
    assert rows == pupil_figures(), "run manage.py pupils"


@PUPILS
def test_a_careless_pupil_who_heeds_the_warnings_makes_2048(make):
    made, moves, held = map(sum, zip(*map_seeds(partial(guided_game, make), SEEDS), strict=True))
    print(f"\n{make.__name__}: 2048 in {made / len(SEEDS):.1%} of games, with {held / moves:.1%} of moves held")
    assert made >= 0.25 * len(SEEDS)
    assert held <= moves / 20


@PUPILS
def test_the_verdict_names_the_next_lesson(make):
    seeds = range(1001, 1301)  # Not those on which its limits were chosen.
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
