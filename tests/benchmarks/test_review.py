"""Whether the review can be believed. Its thresholds were chosen on seeds from 5,000 up, and these start at 1.

The games are those of the bots from Random to Planner+, as Classics of up to 1,000 moves and as Sprints, and six
Classics by an outside program. A mistake is borne out if the referee's playouts show a loss of over 2 points of risk
and two standard errors, or in a Sprint of over 30 points. It takes about 15 minutes.
"""

import json
from collections import Counter
from functools import cache
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time

import pytest

from coach.analysis.luck import luck, risks_of
from coach.analysis.review import Stretch, boards_of, notes_from_the_end, review
from coach.drills.selection import starter_drills
from games.bots.coach import UNLIMITED
from games.bots.packed import pack
from games.bots.playing import play
from games.engine import DIRECTIONS, Record, slide, states
from tests.benchmarks import referee

OUTSIDE = Path(__file__).parents[3] / "shared/outside/strong-games.json"
GAMES = {"random": 8, "corner": 8, "greedy": 8, "planner": 6, "planner+": 4}
PLAYOUTS = 1500

reviewed = cache(review)


@cache
def bots_games(mode="classic"):
    sprint = mode == "sprint"
    return [
        Record(mode, seed, play(name, seed, 300 if sprint else 1000, sprint=sprint).moves)
        for name, count in GAMES.items()
        for seed in range(1, count + 1)
    ]


def outside_games():
    games = json.loads(OUTSIDE.read_text()) if OUTSIDE.exists() else []
    return [Record(game["mode"], game["seed"], game["moves"]) for game in games]


def faults(records, *grades):
    return [fault for record in records for fault in reviewed(record)["faults"] if fault["grade"] in grades]


def sample(population, count):
    return Random(1).sample(population, min(count, len(population)))


def fresh(fault, playouts=PLAYOUTS):
    return [referee.locks(fault["cells"], fault[move], playouts) for move in ("played", "better")]


@pytest.mark.skipif(not OUTSIDE.exists(), reason="The outside games are not here.")
def test_a_strong_outside_program_is_seldom_faulted_and_ranks_between_planner_plus_and_the_coach():
    reports = [reviewed(record) for record in outside_games()]
    grades = "".join(report["grades"] for report in reports)
    faulted, serious = (sum(map(grades.count, letters)) / len(grades) for letters in ("imx", "mx"))
    accuracy = fmean(report["accuracy"] for report in reports)
    planner_plus = fmean(reviewed(record)["accuracy"] for record in bots_games()[-GAMES["planner+"] :])
    print(f"\n{len(grades)} moves: {faulted:.2%} faulted, {serious:.2%} serious; {accuracy=:.1f}, {planner_plus=:.1f}")
    assert faulted <= 0.06
    assert serious <= 0.008
    assert planner_plus < accuracy < 100


def test_under_one_in_a_hundred_of_the_coachs_own_moves_past_8192_is_faulted():
    grades = []
    for seed in (1, 2, 3):
        record = Record("classic", seed, play("coach", seed).moves)
        boards = boards_of(record)
        done = sum(max(cells) < 8192 for cells in boards)
        past = Stretch(done + 1, record.moves[done:], boards[done:])
        grades += [note.grade for note in notes_from_the_end("classic", seed, past)]
    faulted = sum(grade not in ("best", "good") for grade in grades)
    print(f"\n{faulted} of the coach's {len(grades)} moves past 8192 are faulted")
    assert faulted < len(grades) / 100


def test_fresh_playouts_bear_out_mistakes_and_the_risks_shown():
    outside = faults(outside_games(), "mistake", "blunder")
    chosen = outside + sample(faults(bots_games(), "mistake", "blunder"), 120)
    results = [fresh(fault) for fault in chosen]
    gaps = [played.above(better) for played, better in results]
    borne = [gap.mean > max(2, 2 * gap.error) for gap in gaps]
    off = fmean(
        abs(shown - result.mean)
        for fault, pair in zip(chosen, results, strict=True)
        for shown, result in zip(fault["figures"].values(), pair, strict=True)
    )
    print(f"\n{sum(borne)} of {len(borne)} borne out ({sum(borne[: len(outside)])} of {len(outside)} outside)")
    print(f"figures off by {off:.1f} points")
    assert fmean(borne) >= 0.85
    assert off <= 5


def test_the_graph_of_risk_is_near_fresh_playouts():
    boards = [
        (state.cells, better, risk)
        for record in bots_games() + outside_games()
        for state, better, risk in zip(states(record), *map(reviewed(record).get, ("better", "risk")), strict=False)
    ]
    risky = [board for board in boards if board[2] >= 10]
    off, risky_off = (
        fmean(abs(risk - referee.locks(cells, better, 300).mean) for cells, better, risk in sample(some, 150))
        for some in (boards, risky)
    )
    print(f"\nthe graph is off by {off:.1f} points; by {risky_off:.1f} on the {len(risky) / len(boards):.1%} at 10% up")
    assert off <= 5


def adds_15_points(cells, played):
    """Found by the referee alone, through ever finer sieves, so that the review's own screen hides nothing."""
    others = [way for way in DIRECTIONS if way != played and slide(cells, way).cells != cells]
    if (
        not others
        or referee.locks(cells, played, 20).mean == 0
        or (risk := referee.locks(cells, played, 100).mean) < 10
    ):
        return False
    for playouts, least_gap in ((100, 6), (300, 11), (1000, 15)):
        risk = referee.locks(cells, played, playouts).mean if playouts > 100 else risk
        others = [way for way in others if risk - referee.locks(cells, way, playouts).mean >= least_gap]
        if not others:
            return False
    return True


def test_moves_that_add_15_points_are_graded_mistake_or_blunder():
    grades = Counter(
        grade
        for record in bots_games() + outside_games()
        for state, played, grade in zip(states(record), record.moves, reviewed(record)["grades"], strict=False)
        if adds_15_points(state.cells, played)
    )
    print(f"\n{grades}")
    assert (grades["m"] + grades["x"]) / grades.total() >= 0.9


def test_fresh_playouts_bear_out_a_sprints_mistakes():
    borne = []
    for fault in sample(faults(bots_games("sprint"), "mistake", "blunder"), 60):
        played, better = (
            referee.points(fault["cells"], fault[move], fault["moves_left"], 1000) for move in ("played", "better")
        )
        gap = better.above(played)
        borne.append(gap.mean > max(30, 2 * gap.error))
    print(f"\n{sum(borne)} of {len(borne)} borne out")
    assert fmean(borne) >= 0.85


def test_fresh_playouts_agree_with_every_answer_of_the_starter_drills():
    for drill in starter_drills():
        risks = {way: referee.locks(drill["cells"], way, 500).mean for way in drill["options"]}
        for way, option in drill["options"].items():
            assert (risks[way] - min(risks.values()) < 6) == option["loses_nothing"], (drill, risks)


def test_most_turning_points_have_a_concrete_reason():
    records = bots_games() + bots_games("sprint") + outside_games()
    codes = Counter(point["why"]["code"] for record in records for point in reviewed(record)["turning_points"])
    print(f"\n{codes.total()} turning points: {codes}")
    assert codes["playouts"] <= 0.2 * codes.total()


@pytest.mark.parametrize("name", ["greedy", "planner"])
def test_luck_averages_zero_over_200_games(name):
    shares = []
    for seed in range(1, 201):
        record = Record("classic", seed, play(name, seed).moves)
        positions = [(pack(state.cells), UNLIMITED) for state in states(record)]
        shares.append(luck(list(map(risks_of, positions, record.moves, positions[1:])))["tiles"])
    error = stdev(shares) / sqrt(len(shares))
    print(f"\n{name}: luck {fmean(shares):+.1f} ± {error:.1f}")
    assert abs(fmean(shares)) <= 2 * error


def test_1000_moves_on_the_edge_of_a_lock_take_5_seconds_at_most():
    """Planner+ lasts that long only by many narrow escapes, and each of them is played out."""
    lines = {seed: play("planner+", seed, 1000).moves for seed in range(1, 21)}
    records = [Record("classic", seed, moves) for seed, moves in lines.items() if len(moves) == 1000]
    review(records[0])
    seconds = []
    for record in records:
        began = process_time()
        review(record)
        seconds.append(process_time() - began)
    print(f"\n{len(seconds)} reviews: mean {fmean(seconds):.1f} s, longest {max(seconds):.1f} s")
    assert max(seconds) <= 5
