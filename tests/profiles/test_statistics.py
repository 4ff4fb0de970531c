"""The figures that show improvement, and the history."""

import re
from html import unescape
from importlib import import_module

import pytest
import time_machine
from django.db import connection

from accounts.models import Player
from games.engine import MODES
from play import flow
from profiles.statistics import progress_of
from rankings.records import PEAKS, top_tiles_of
from tests.dailies.days import on_day
from tests.helpers import act, markup, play_out, start

pytestmark = pytest.mark.both_databases


def end_runs(player, scores, tile=64):
    for score in scores:
        start(player, cells=f"{tile} . . .", score=score, move_count=10)
    start(player)


def classic(player):
    return progress_of(player)[0]


def history(client, query):
    return client.get(f"/stats/{query}", headers={"HX-Request": "true"})


def test_the_mean_rolls_over_the_last_ten_runs(guest):
    end_runs(guest, [100, 300])
    assert ([run.mean for run in classic(guest).recent], classic(guest).change) == ([100, 200], None)
    end_runs(guest, [1000] * 10 + [1500] * 10)
    assert (classic(guest).played, classic(guest).mean, classic(guest).change) == (22, 1500, 500)


def test_the_chart_holds_fifty_runs_and_its_first_mean_is_a_whole_one(guest):
    end_runs(guest, range(0, 6000, 100))
    recent = classic(guest).recent
    assert (len(recent), recent[0].score, recent[0].mean) == (50, 1000, 550)


def test_a_run_counts_toward_every_tile_up_to_its_top_one(guest):
    for tile in (256, 512, 1024, 8192):
        end_runs(guest, [1], tile)
    assert classic(guest).shares == [(512, 75), (1024, 50), (2048, 25), (4096, 25), (8192, 25)]


def test_a_beginners_shares_begin_at_their_own_top_tile(guest):
    for tile in (64, 128):
        end_runs(guest, [1], tile)
    assert classic(guest).shares == [(128, 50), (256, 0), (512, 0), (1024, 0), (2048, 0)]


def test_practice_and_discarded_runs_count_for_nothing(guest):
    play_out(flow.practise_mode(guest.pk, MODES["classic"]).run)
    end_runs(guest, [])
    end_runs(guest, [])
    assert (classic(guest).played, classic(guest).mean) == (0, None)


def test_another_size_has_a_row_once_played(guest):
    assert [row.mode.key for row in progress_of(guest)] == ["classic", "relaxed", "sprint", "daily"]
    play_out(start(guest, "mini"))
    assert progress_of(guest)[-1].mode.key == "mini"


def test_top_tiles_follow_the_theme(signed_in, member):
    Player.objects.update(theme="cards")
    with on_day(3):
        end_runs(member, [500], tile=2048)
    page = markup(signed_in.get("/stats/"))
    assert page.count("<td>Q</td>") == 2
    assert "<td>2048</td>" not in page


def test_dates_in_the_history_have_a_year(signed_in, member):
    with on_day(3):
        end_runs(member, [500], tile=2048)
    assert "3 Nov 2026, 12:00" in history(signed_in, "").text


def test_the_practice_filter_lists_open_practice_runs_too(signed_in, member):
    ended, waiting = (flow.practise_mode(member.pk, MODES["sprint"]).run for _ in range(2))
    play_out(ended)
    start(member)
    assert history(signed_in, "?kind=practice").context["page"].runs == [waiting, ended]
    assert history(signed_in, "").context["page"].runs == []


def follow(client, page, link):
    return history(client, unescape(re.search(rf'id="{link}-page"[^>]*href="([^"]+)"', page.text)[1]))


def test_paging_meets_every_run_once_in_both_directions_even_if_they_ended_together(signed_in, member):
    with on_day(3):
        end_runs(member, range(50))
    pages = [history(signed_in, "")]
    while "next-page" in pages[-1].text:
        pages.append(follow(signed_in, pages[-1], "next"))
    listed = [page.context["page"].runs for page in pages]
    assert sorted(run.score for runs in listed for run in runs) == list(range(50))
    assert [follow(signed_in, page, "previous").context["page"].runs for page in pages[1:]] == listed[:-1]
    assert history(signed_in, "?page=3").context["page"].runs == listed[2]


@pytest.mark.parametrize(("query", "status"), [("page=0", 404), ("page=9", 404), ("before=x", 400)])
def test_a_page_that_cannot_be_shown_says_so(signed_in, query, status):
    assert history(signed_in, f"?{query}").status_code == status


def test_the_migration_counts_the_runs_played_before_it(guest):
    for mode in ("classic", "sprint", "mini"):
        play_out(start(guest, mode))
    act(start(guest, "relaxed"), "UDLR" * 5)
    play_out(flow.practise_mode(guest.pk, MODES["classic"]).run)
    kept = top_tiles_of(guest), set(guest.totals.values_list("size", *PEAKS))
    guest.top_tiles.all().delete()
    guest.totals.update(**dict.fromkeys(PEAKS, 0))
    with connection.cursor() as cursor:
        for statement in import_module("rankings.migrations.0003_count_past_runs").Migration.operations[0].sql:
            cursor.execute(statement)
    assert (top_tiles_of(guest), set(guest.totals.values_list("size", *PEAKS))) == kept


def test_an_open_8_by_8_run_shows_as_its_best(member):
    start(member, "huge", score=123456)
    assert {row.mode.key: row.best for row in progress_of(member)}["huge"] == 123456


def test_a_daily_that_expired_unfinished_does_not_show_as_the_best(member):
    run = start(member, "daily", score=500)
    with time_machine.travel(run.expires_at):
        assert {row.mode.key: row.best for row in progress_of(member)}["daily"] is None


def test_an_open_run_below_the_best_leaves_it(member):
    end_runs(member, [500])
    start(member, score=20)
    assert classic(member).best == 500
