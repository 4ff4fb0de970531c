"""The coach, Par and the review's order of merit, at full size."""

from functools import partial
from itertools import pairwise
from statistics import fmean

from coach.analysis.figures import Runner, coach_strength, reviewed_game
from games.bots.parallel import map_seeds
from games.bots.playing import daily_seeds, play_all
from games.bots.summary import summarise
from games.bots.yardstick import lines
from games.engine import Record, replay
from games.management.terminal import table_text


def hundred_games(name):
    summary = summarise(list(play_all(name, range(1, 101))))
    print(f"\n{name}: {summary}")
    return summary


def test_the_coach_makes_2048_in_99_games_and_8192_in_70_within_1_ms_a_move():
    summary = hundred_games("coach")
    assert summary["reached"][2048] >= 99
    assert summary["reached"][8192] >= 70
    assert summary["ms_a_move"] <= 1


def test_the_coach_makes_16384_in_45_games_of_60_within_5_ms_a_move():
    figures = coach_strength(Runner(lambda results, label, total: results))
    print(f"\n{table_text(figures['title'], figures['columns'], figures['rows'])}")
    rows = {row[0]: dict(zip(figures["columns"], row, strict=True)) for row in figures["rows"]}
    assert rows["Coach"]["16384"] >= 45
    assert rows["Coach"]["16384"] > rows["Coach, early table only"]["16384"]
    assert rows["Coach"]["ms a move"] <= 5


def test_the_quick_coach_makes_8192_more_often_than_16_games_in_30():
    assert hundred_games("coach-quick")["reached"][8192] / 100 > 16 / 30


def test_par_replays_and_is_at_least_every_bots_score_on_a_year_of_dailies():
    seeds, leads = daily_seeds(365), []
    for seed, (*bots, par) in zip(seeds, map_seeds(lines, seeds), strict=True):
        for line in (*bots, par):
            assert replay(Record("daily", seed, line.moves)).score == line.score
        leads.append(par.score - max(line.score for line in bots))
    print(f"\nPar leads the best bot on {sum(map(bool, leads))} days, by {fmean(leads):.0f} on average")
    assert min(leads) >= 0


def test_mean_accuracy_rises_from_random_to_the_coachs_100():
    means = {
        name: fmean(result["accuracy"] for result in map_seeds(partial(reviewed_game, name), range(1, 51)))
        for name in ("random", "corner", "greedy", "planner", "planner+", "coach")
    }
    print(f"\n{means}")
    assert all(weaker < stronger for weaker, stronger in pairwise(means.values()))
    assert means["coach"] == 100
