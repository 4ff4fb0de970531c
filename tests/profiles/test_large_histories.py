"""What a task does in steps for a long past looks done at once, and ends as if it had been."""

import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.limits import TooMany
from accounts.models import Player, Token, User
from background import batched_work
from dailies.models import ShareLink, Streak
from dailies.status import DailyStatus
from games.models import Run
from play import ranking_choice
from profiles import deleting
from rankings import board_reads, board_writes, entries, standings
from rankings.models import Board, Entry, Relisting, Standing, Tally
from rankings.tasks import relist
from tests.dailies.days import at
from tests.helpers import PASSWORD, make_member, play_out, start, work
from tests.large_histories import give_past
from tests.rankings.helpers import list_score, listed

pytestmark = pytest.mark.both_databases
OLD_BOARD = "daily:52"


@pytest.fixture(autouse=True)
def _short_is_shorter(monkeypatch):
    for module, name in [(standings, "FEW_ENTRIES"), (entries, "FEW_RUNS")]:
        monkeypatch.setattr(module, name, 5)
    monkeypatch.setattr(batched_work, "TURN_SECONDS", 0)  # Each turn is one step, so every task has to pick up again.
    with at("2027-01-01 12:00"):  # Daily #62.
        yield


@pytest.fixture
def veteran(rival, client):
    client.force_login(rival.user)
    return give_past(rival, runs=45, dailies=12)


def boards():
    sizes = dict(Board.objects.filter(size__gt=0).values_list("key", "size"))
    return sizes, set(Standing.objects.values_list("board", "entry")), set(Tally.objects.exclude(count=0).values_list())


def test_leaving_hides_every_row_at_once_and_joining_again_brings_all_back(veteran):
    before = boards()
    ranking_choice.set_opt_in(veteran.pk, False)
    assert Standing.objects.filter(board=OLD_BOARD).exists()
    assert (listed(), listed(OLD_BOARD), board_reads.own_rows(veteran, [OLD_BOARD])) == ([], [], {})
    assert board_reads.neighbourhoods(veteran, [OLD_BOARD]) == {}
    work()
    assert (boards(), Relisting.objects.count()) == (({}, set(), set()), 0)
    ranking_choice.set_opt_in(veteran.pk, True)
    assert (len(listed()), len(listed("daily:61"))) == (1, 0)
    work()
    assert boards() == before


def test_a_change_of_mind_while_the_task_is_under_way_is_followed(veteran):
    before = boards()
    ranking_choice.set_opt_in(veteran.pk, False)
    relist(veteran.pk)
    ranking_choice.set_opt_in(veteran.pk, True)
    work()
    assert boards() == before


def test_joining_and_leaving_are_limited(rival, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"changes to the rankings": (2, 600)}
    for opt_in in (False, False, True, True):
        ranking_choice.set_opt_in(rival.pk, opt_in)
    with pytest.raises(TooMany):
        ranking_choice.set_opt_in(rival.pk, False)


def test_a_verified_score_takes_only_the_boards_where_it_is_the_best(veteran):
    for mode in ("sprint", "daily"):
        play_out(start(veteran, mode))
    work()
    assert (len(listed("daily:62")), board_writes.outdated(veteran), Relisting.objects.count()) == (1, {}, 0)


def test_deleted_records_are_hidden_at_once_and_spare_a_run_made_meanwhile(veteran, client):
    still_open, old = start(veteran), veteran.entries.get(puzzle=52)
    assert "within minutes" in client.post("/settings/delete-records/", {"confirmed": "yes"}, follow=True).text
    assert (listed(), listed(OLD_BOARD), client.get(f"/rankings/replay/{old.pk}/").status_code) == ([], [], 404)
    with at("2027-01-01 12:01"):
        newer = play_out(start(veteran, "sprint"))
        play_out(still_open)
        work()
    assert list(veteran.runs.filter(unranked="")) == [newer] == [entry.run for entry in Entry.objects.all()]
    assert (listed("sprint:all"), Standing.objects.count()) == ([(1, "rival", newer.score)], 3)
    assert veteran.runs.count() == 47


def test_a_deleted_account_is_hidden_at_once_and_removed_later(veteran, client):
    other = list_score(make_member("other", ranked=True), 4)
    link, token = ShareLink.objects.create(run=veteran.runs.get(puzzle=52)), Token.issue(veteran, "bot")
    (elsewhere := Client()).force_login(veteran.user)
    answer = client.post("/settings/delete-account/", {"confirmed": "yes", "password": PASSWORD}, follow=True)
    assert "within minutes" in answer.text
    assert veteran.runs.count() == 45
    assert (listed(), listed(OLD_BOARD), User.objects.count()) == ([(1, "other", 4)], [], 1)
    assert client.get(link.get_absolute_url()).status_code == 404
    assert elsewhere.get("/api/v1/me/").status_code == 401
    assert client.get("/api/v1/me/", headers={"Authorization": f"Token {token}"}).status_code == 401
    make_member("rival")
    work()
    assert (list(Run.objects.all()), Player.with_deleted.count()) == ([other.run], 2)
    assert set(boards()[0].values()) == {1}
    deleting.remove(veteran.pk)


def test_a_deleted_guest_can_do_nothing_from_another_tab(db, client):
    client.post("/play/classic/new/")
    guest, run = Player.objects.get(), Run.objects.get()
    deleting.delete(give_past(guest, runs=8, dailies=2).pk)
    moved = client.post(f"/games/{run.pk}/moves/", {"revision": 0, "moves": "LU"}, headers={"HX-Request": "true"})
    assert (moved.status_code, client.get("/settings/data.json").status_code) == (401, 404)


def test_the_removal_task_never_touches_a_player_who_is_not_deleted(veteran):
    deleting.remove(veteran.pk)
    assert veteran.runs.count() == 45


def content(response):
    return b"".join(response.streaming_content).decode()


def test_the_download_holds_all_of_a_large_history(veteran, client):
    veteran.runs.update(created_at=timezone.now())  # A batch may end among runs of the same moment.
    text = content(client.get("/settings/data.json"))
    assert [len(json.loads(text)[name]) for name in ("runs", "ranking_entries", "daily_results")] == [45, 45, 12]


def test_the_daily_status_knows_old_puzzles_with_or_without_the_stored_days(veteran):
    for _ in range(2):
        daily_status = DailyStatus(veteran)
        assert (daily_status.streak, daily_status.longest, daily_status.finished) == (12, 12, set(range(50, 62)))
        assert daily_status.recorded_run(50).puzzle == 50
        assert daily_status.recorded_run(49) is None
        assert len(daily_status.recorded_between(1, 61)) == 12
        Streak.objects.update(days="")


@pytest.mark.parametrize("path", ["/", "/stats/", "/dailies/", "/api/v1/me/"])
def test_a_page_makes_no_more_queries_for_a_large_history(veteran, client, member, path):
    counts = []
    for player in (give_past(member, runs=4, dailies=2), veteran):
        client.force_login(player.user)
        client.get(path)
        with CaptureQueriesContext(connection) as made:
            assert client.get(path).status_code == 200
        counts.append(len(made))
    assert counts[1] <= counts[0]
