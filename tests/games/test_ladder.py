from games.models import BotScores
from games.templatetags.ladder import against_par
from tests.helpers import finish, start


def ladder(**scores):
    return against_par([{"bot": "" if name == "you" else name, "score": score} for name, score in scores.items()])


def test_scores_that_bunch_get_bars_that_differ():
    rungs = ladder(par=4560, you=4540, planner=4536, greedy=4532, random=900)
    assert [rung.gap for rung in rungs] == [0, -20, -24, -28, -3660]
    lengths = [rung.length for rung in rungs]
    assert lengths == sorted(set(lengths), reverse=True)
    assert lengths[0] - lengths[1] >= 20


def test_a_player_can_be_ahead_of_par_or_level_with_everyone():
    assert [rung.gap for rung in ladder(you=4572, par=4560)] == [12, 0]
    assert [rung.length for rung in ladder(you=8, par=8)] == [100, 100]


def test_the_result_gives_the_distance_from_par(signed_in, member):
    finish(run := start(member, "daily", score=4540))
    BotScores.objects.create(seed=run.seed, lines=[{"bot": "par", "score": 4560, "moves": ""}])
    assert "−20" in signed_in.get(run.get_absolute_url()).text
