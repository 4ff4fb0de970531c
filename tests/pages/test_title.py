import pytest

from games.engine import MODES
from play import flow
from tests.helpers import act, finish, markup, play_out, start

pytestmark = pytest.mark.django_db


def hero(client):
    return markup(client.get("/")).split('class="hero')[1].split("</section>")[0]


def test_a_newcomer_sees_the_slogan(client):
    assert "Slide, merge" in hero(client)


def test_a_newcomer_can_start_every_mode(client):
    page = client.get("/").text
    for key in MODES:
        assert f'data-mode="{key}"' in page
        assert f'data-start="{key}"' in page


def test_a_return_visit_leads_with_the_board_last_played(signed_in, member):
    mini = start(member, "mini", cells="16 16 .")
    start(member)
    act(mini, "L")
    for words in ("Mini", "32 points", 'data-size="3"', f'href="{mini.get_absolute_url()}"', 'data-continue="mini"'):
        assert words in hero(signed_in)
    assert "Slide, merge" not in signed_in.get("/").text


def test_with_no_run_open_it_leads_with_the_last_one_and_offers_another(signed_in, member):
    run = play_out(start(member, "sprint"))
    assert f"{run.score:,} points" in hero(signed_in)
    assert 'action="/play/sprint/new/"' in hero(signed_in)
    finish(start(member, "daily"))
    assert 'action="/play/classic/new/"' in hero(signed_in)


def test_several_open_practice_runs_are_one_link_away(signed_in, member):
    for _ in range(3):
        flow.practise_mode(member.pk, MODES["classic"])
    page = signed_in.get("/").text
    assert "/stats/?kind=practice" in page
    assert "data-continue" not in page


def test_the_title_page_shows_bests_saved_games_statistics_and_trophies(signed_in, member):
    start(member, score=4321, move_count=300)
    act(start(member, cells="16 16 . ."), "L")
    page = signed_in.get("/").text
    assert page.count("Continue saved game") == 1
    for words in ("4,321", "1 / 30 earned", "Growing strong", "No rankings", "Row 1, column 1: 32"):
        assert words in page
