from games.templatetags.ladder import as_ladder


def ladder(**scores):
    return as_ladder([{"bot": "" if name == "you" else name, "score": score} for name, score in scores.items()])


def test_the_player_the_coach_and_the_best_known_score_are_shown_and_the_rest_folded():
    shown, folded = ladder(par=4560, coach=4548, planner=4536, you=2280, random=900)
    assert [rung.bot for rung in shown] == ["par", "coach", ""]
    assert [rung.bot for rung in folded] == ["planner", "random"]


def test_bars_are_in_proportion_to_the_top_score_whoever_has_it():
    assert [rung.length for rung in ladder(par=4560, coach=4548, you=2280).shown] == [100, 99, 50]
    assert [rung.length for rung in ladder(you=5000, par=4000).shown] == [100, 80]
