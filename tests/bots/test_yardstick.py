import pytest

from games.bots import yardstick
from games.bots.par import best_line
from games.bots.playing import daily_seeds
from games.engine import MODES, Record, replay


@pytest.mark.parametrize("seed", [*daily_seeds(2), 0, 2**32 - 1])
def test_every_line_is_a_whole_sprint_and_none_beats_par(seed):
    ladder = yardstick.lines(seed)
    assert [line.bot for line in ladder] == [
        "random",
        "corner",
        "greedy",
        "planner",
        "planner+",
        "coach",
        "par",
    ]
    for line in ladder:
        end = replay(Record("sprint", seed, line.moves))
        assert end.score == line.score <= ladder[-1].score
        assert MODES["sprint"].is_over(end)


def test_knowing_the_tiles_beats_the_coach():
    assert best_line(daily_seeds(1)[0])[0] > yardstick.lines(daily_seeds(1)[0])[-2].score


def test_a_beam_with_no_moves_left_gives_the_best_line_that_it_had():
    score, moves = best_line(1, width=1)
    assert len(moves) < 300
    assert replay(Record("sprint", 1, moves)).score == score


def test_a_bots_line_is_par_when_the_beam_does_worse(monkeypatch):
    monkeypatch.setattr(yardstick, "best_line", lambda seed: best_line(seed, width=1))
    *bots, par = yardstick.lines(1)
    assert par[1:] == max(bots, key=lambda line: line.score)[1:]
