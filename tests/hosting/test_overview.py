"""The admin's first page, and the CSV downloads."""

import csv
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.models import Run, TaskRetry
from hosting import csv_export, usage
from tests.helpers import act, legal_moves, make_member, markup, start

pytestmark = pytest.mark.django_db


def test_each_day_counts_its_players_runs_and_dailies(veteran, guest):
    start(guest, "sprint")  # With no move, it is not use.
    act(run := start(guest), legal_moves(run, 1))
    earlier = Run.objects.recorded().filter(player=veteran, mode="classic")
    earlier.update(created_at=timezone.now() - timedelta(days=3))
    for _ in ("counted", "from the cache"):
        days = usage.recent_days()
        assert [day[1:] for day in days[-4:]] == [(1, 1, 0), (0, 0, 0), (0, 0, 0), (2, 3, 1)]  # One run is a room's.
    with CaptureQueriesContext(connection) as queries:
        usage.recent_days()
    assert len(queries) == 2


def test_the_first_page_shows_what_waits_and_draws_the_days(admin_client, veteran):
    Run.objects.filter(mode="daily").update(held=True)
    TaskRetry.objects.bulk_create(TaskRetry(task="x", key=key, failed_at=timezone.now()) for key in "abc")
    page = markup(admin_client.get("/admin/"))
    assert all(words in page for words in ("2</strong>Open reports", "1</strong>Held scores", "3</strong>Failed tasks"))
    assert page.count("<rect") == 3 * usage.DAYS


def test_staff_without_the_permissions_see_none_of_it(signed_in):
    User.objects.update(is_staff=True)
    page = signed_in.get("/admin/").text
    assert not any(words in page for words in ("Open reports", "<rect", ".csv"))
    assert signed_in.get("/admin/csv/players.csv").status_code == 403


def table(client, name):
    text = client.get(f"/admin/csv/{name}.csv").getvalue().decode()
    assert text.startswith("\ufeff")
    return list(csv.DictReader(text[1:].splitlines()))


def test_the_players_table_holds_every_account(admin_client, veteran, guest, monkeypatch):
    monkeypatch.setattr(csv_export, "_BATCH", 1)
    players = {row["username"]: row for row in table(admin_client, "players")}
    assert set(players) == {"admin", "Zebedee", "Quentin"}
    assert [players["Zebedee"][key] for key in ("in_rankings", "runs", "dailies", "longest_streak")] == ["yes", *"211"]


def test_the_results_table_holds_every_members_result(admin_client, veteran, guest, monkeypatch):
    monkeypatch.setattr(csv_export, "_BATCH", 1)
    results = {(row["username"], int(row["score"]), row["listed"]) for row in table(admin_client, "results")}
    assert results == {("Zebedee", run.score, "yes") for run in veteran.runs.recorded()}


@pytest.mark.parametrize("name", ["+1", "-A1", "@SUM", "007", "1e5", "1-2", ".5", "TRUE", "Mar1", "sept-2"])
def test_a_name_that_a_spreadsheet_would_read_as_something_else_stays_text(admin_client, name):
    make_member(name)
    assert table(admin_client, "players")[-1]["username"] == f"'{name}"


@pytest.mark.parametrize("name", ["ada", "Mark1", "May", "山田"])
def test_any_other_name_is_as_it_is(name):
    assert csv_export.as_text(name) == name
