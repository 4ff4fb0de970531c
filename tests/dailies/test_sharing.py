from io import BytesIO

import pytest
from django.test import Client
from PIL import Image

from dailies.models import ShareLink
from dailies.sharing import summarise
from games import log
from games.engine import Record, replay
from tests.helpers import act, finish, legal_moves, markup, play_out, play_record, start, vectors


def test_the_text_has_the_number_score_top_tile_and_points_in_each_thirty_moves(member):
    run = start(member, "daily", seed=7)
    act(run, moves := legal_moves(run, 70))
    finish(run)
    scores = [replay(Record("daily", 7, moves[:count])).score for count in (30, 60, 70)]
    summary = summarise(run)
    assert summary.shape == [scores[0], scores[1] - scores[0], scores[2] - scores[1]]
    title, figures, bars = summary.text.splitlines()
    assert (title, figures) == (f"Twofold Daily #{run.puzzle}", f"{run.score} points · top tile {run.top_tile}")
    assert len(bars) == 3
    assert bars[summary.shape.index(max(summary.shape))] == "█"


def test_a_long_assisted_run_is_marked_and_has_at_most_ten_bars(member):
    record = vectors("long-classic")
    run = play_record(member, {**record, "moves": record["moves"][:1000]})
    act(run, "Z")
    summary = summarise(run)
    assert (len(summary.shape), sum(summary.shape), summary.marks) == (9, run.score, ["Assisted"])


def test_result_history_and_share_text_all_give_the_same_score(signed_in, member):
    finish(run := start(member, "daily", score=1156))
    assert "<dd>1,156</dd>" in markup(signed_in.get(run.get_absolute_url()))
    assert "1,156 points" in signed_in.get(run.get_absolute_url()).text
    assert "<td>1,156</td>" in signed_in.get("/stats/", headers={"HX-Request": "true"}).text


@pytest.mark.parametrize("mode", ["classic", "relaxed", "sprint", "daily"])
def test_a_public_link_shows_the_result_and_no_board_or_move_until_it_is_withdrawn(signed_in, member, mode):
    run, stranger = play_out(start(member, mode), "UDLR"), Client()
    signed_in.post(f"/games/{run.pk}/link/")
    url = ShareLink.objects.get().get_absolute_url()

    page = stranger.get(url).text
    assert f'<meta property="og:image" content="http://testserver{url}picture.png">' in page
    assert f"{run.score:,} points" in page
    for secret in (str(run.pk), str(run.seed), log.record_of(run).moves[:10], "data-rank", "ada"):
        assert secret not in page.replace(url, "").split("data-csrf")[0] + page.replace(url, "").split("<main")[1]
    picture = Image.open(BytesIO(stranger.get(url + "picture.png").content))
    assert (picture.format, picture.size, picture.text) == ("PNG", (1200, 630), {})

    signed_in.post(f"/games/{run.pk}/link/", {"withdraw": "yes"})
    assert [stranger.get(url + rest).status_code for rest in ("", "picture.png")] == [404, 404]


def test_an_open_run_cannot_be_shared_and_pictures_are_limited(signed_in, member, settings):
    run = start(member, "daily")
    assert signed_in.post(f"/games/{run.pk}/link/").status_code == 404
    finish(run)
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "pictures": (1, 60)}
    assert [signed_in.get(f"/games/{run.pk}/picture.png").status_code for _ in range(2)] == [200, 429]
