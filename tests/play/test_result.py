"""What a result says, and what it leaves unsaid."""

import pytest

from accounts.models import Player
from tests.clubs.helpers import scored
from tests.helpers import LAST_MOVE, arrange, finish, play_out, start, work
from tests.play import journal

LOCKED = "2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 2"


def result_of(client, run):
    page = client.get(run.get_absolute_url()).text
    return page[page.index('id="result"') : page.index('id="beside"')]


@pytest.mark.parametrize("mode", ["classic", "sprint", "daily"])
def test_a_result_has_one_main_action_before_anything_is_unfolded(signed_in, member, mode):
    finish(run := start(member, mode, cells=LOCKED, score=900))
    before, _, rest = result_of(signed_in, run).partition('id="sharing"')
    assert (before + rest.partition("</details>")[2]).count('class="primary"') == 1


@pytest.mark.parametrize(
    ("change", "sentence"),
    [({"barred": True}, "Staff have barred you"), ({"rankings_opt_in": False}, "You have left the rankings")],
)
def test_why_a_score_is_not_listed_is_said_once(client, rival, change, sentence):
    run = play_out(start(rival, seed=1))
    work()
    Player.objects.update(**change)
    client.force_login(rival.user)
    assert result_of(client, run).count(sentence) == 1


def test_a_guest_is_not_told_that_a_run_is_unranked(client, db):
    client.post("/play/classic/new/")
    run = Player.objects.get().runs.get()
    assert "Unranked" not in client.get(run.get_absolute_url(), follow=True).text
    finish(arrange(run, LOCKED))
    assert "t rank" not in result_of(client, run)


def test_only_the_result_of_the_best_run_says_that_it_is(signed_in, member):
    best, lower = scored(member, "classic", 900), scored(member, "classic", 80)
    assert "Your Best in Classic" in signed_in.get(best.get_absolute_url()).text
    assert "Your Best in Classic" not in signed_in.get(lower.get_absolute_url()).text


def finishing_answer(client, player, mode):
    run = start(player, mode, cells=LAST_MOVE, score=900)
    return run, journal.send(client, run.pk, run.revision, "L", finish=1, result=1).text


def test_a_dailys_finish_brings_the_text_to_share(signed_in, member):
    assert 'id="share-text"' in finishing_answer(signed_in, member, "daily")[1]


@pytest.mark.parametrize("mode", ["classic", "sprint"])
def test_any_other_finish_leaves_the_text_to_share_until_it_is_asked_for(signed_in, member, mode):
    run, answer = finishing_answer(signed_in, member, mode)
    assert 'id="share-text"' not in answer
    assert f'hx-get="/games/{run.pk}/share/?now"' in answer
    assert 'id="share-text"' in signed_in.get(f"/games/{run.pk}/share/?now").text
