import re
from dataclasses import replace
from functools import partial
from io import BytesIO

import pytest
from django.test import Client
from kombu.utils.json import dumps, loads
from PIL import Image

from accounts.models import Player
from dailies import shapes, sharing, tasks
from dailies.models import ShareLink
from dailies.picture import draw
from dailies.sharing import summarise
from games import log
from games.engine import Record, replay
from games.models import BotScores, Run
from profiles import deleting
from tests.dailies.days import finish_days, on_day
from tests.helpers import act, at_once, finish, legal_moves, make_member, markup, play_out, play_record, start, vectors


def test_the_text_has_the_number_score_top_tile_and_points_in_each_thirty_moves(member):
    run = start(member, "daily", seed=7)
    act(run, moves := legal_moves(run, 70))
    finish(run)
    scores = [replay(Record("daily", 7, moves[:count])).score for count in (30, 60, 70)]
    summary = summarise(run)
    assert summary.shape == [scores[0], scores[1] - scores[0], scores[2] - scores[1]]
    title, figures, bars, streak = summary.text.splitlines()
    assert (title, figures) == (f"Twofold Daily #{run.puzzle}", f"{run.score} points · top tile {run.top_tile}")
    assert (len(bars), streak) == (3, "1-day streak")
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


@pytest.mark.parametrize("mode", ["classic", "relaxed", "sprint", "daily", "mini"])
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


def set_par(run, score):
    BotScores.objects.update_or_create(seed=run.seed, defaults={"lines": [{"bot": "par", "score": score, "moves": ""}]})


@pytest.mark.parametrize(("score", "share"), [(2358, "52%"), (4559, "99%"), (4560, "100%"), (4600, "101%")])
def test_the_text_gives_the_share_of_par_the_streak_and_the_address(signed_in, member, settings, score, share):
    settings.SITE_URL = "https://tiles.example"
    finish_days(member, 1, 2)
    with on_day(3):
        finish(run := start(member, "daily", score=score))
    finish_days(member, 4)
    set_par(run, 4560)
    _, figures, *rest = signed_in.get(f"/games/{run.pk}/share/").context["summary"].text.splitlines()
    assert figures == f"{score:,} points · {share} of the best known score · top tile {run.top_tile}"
    assert rest == ["3-day streak", "https://tiles.example/"]


@pytest.mark.parametrize("added", [{"par": 4560}, {"streak": 3}, {"address": "https://tiles.example/"}])
def test_the_picture_draws_them_too(member, added):
    plain = summarise(play_out(start(member)))
    assert draw(replace(plain, **added)) != draw(plain)


def test_the_card_asks_again_until_par_is_known(signed_in, member):
    run = play_out(start(member, "sprint"))
    url = f"/games/{run.pk}/share/"
    assert url in signed_in.get(run.get_absolute_url()).text
    assert url in signed_in.get(url).text
    assert "<textarea" not in signed_in.get(url).text
    set_par(run, run.score)
    done = signed_in.get(url)
    assert "100% of the best known score" in done.text
    assert url not in done.text
    assert done["HX-Retarget"] == "#share"
    assert Client().get(url).status_code == 404


def test_a_long_run_is_replayed_by_a_task_in_pieces_and_never_by_a_page(signed_in, member, monkeypatch):
    run, queued = play_out(start(member)), []
    whole = shapes.compute(run)
    assert sum(whole) == run.score
    monkeypatch.setattr(log, "QUICK_REPLAY", 25)
    monkeypatch.setattr(sharing, "enqueue", lambda *call, player: queued.append(call))
    public = ShareLink.objects.create(run=run).get_absolute_url()
    for url in (run.get_absolute_url(), f"/games/{run.pk}/picture.png", public, public + "picture.png"):
        assert signed_in.get(url).status_code == 200
    assert (shapes.cached(run), queued) == (None, [(tasks.work_out_shape, run.pk)])
    monkeypatch.setattr(tasks, "enqueue", lambda task, *arguments, player: task.apply(loads(dumps(arguments))))
    tasks.work_out_shape(run.pk)
    assert not summarise(run).pending
    assert summarise(run).shape == whole


def test_a_picture_past_the_limit_replays_nothing(signed_in, member, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "pictures": (0, 60)}
    run = play_out(start(member))
    assert (signed_in.get(f"/games/{run.pk}/picture.png").status_code, shapes.cached(run)) == (429, None)


def press_the_button(client, url):
    form = markup(client.get(url)).split("<main")[1].split("<form")[1].split("</form>")[0]
    client.post(re.search(r'action="([^"]+)"', form)[1], dict(re.findall(r'name="(\w+)"\s+value="(\w+)"', form)))
    return Run.objects.open().get()


@pytest.mark.parametrize(("day", "kind"), [(3, "recorded"), (9, "practice")])
def test_a_shared_daily_leads_straight_to_that_days_game(client, member, day, kind):
    finish_days(member, 3)
    url = ShareLink.objects.create(run=member.runs.get()).get_absolute_url()
    with on_day(day):
        run = press_the_button(client, url)
    assert (run.puzzle, run.kind) == (3, kind)


def test_a_shared_page_offers_no_daily_that_has_not_opened_for_the_reader(client, member):
    finish_days(member, 3)
    with on_day(2):
        page = client.get(ShareLink.objects.create(run=member.runs.get()).get_absolute_url()).text
    assert "has not opened for you" in page
    assert "Play Daily" not in page


def test_a_shared_page_starts_its_mode_but_never_replaces_the_readers_run(client, member):
    url = ShareLink.objects.create(run=play_out(start(member, "mini"))).get_absolute_url()
    run = press_the_button(client, url)
    page = client.get(url).text
    assert run.mode == "mini"
    assert run.get_absolute_url() in page
    assert "/play/mini/new/" not in page


def test_a_link_that_races_the_accounts_deletion_leaves_nothing_behind(transactional_db):
    for attempt in range(8):
        member, client = make_member(f"leaver{attempt}"), Client()
        client.force_login(member.user)
        finish(run := start(member, "daily"))
        answer, deleted = at_once(partial(client.post, f"/games/{run.pk}/link/"), partial(deleting.delete, member.pk))
        assert answer.status_code in (302, 404)
        assert deleted is True
    assert (Player.objects.count(), ShareLink.objects.count()) == (0, 0)
