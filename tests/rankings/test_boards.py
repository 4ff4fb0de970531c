"""Order, periods, pages and moderation."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from dailies.distribution import distribution
from play import ranking_choice
from profiles import deleting, players
from rankings import board_reads
from rankings.models import Entry, Tally
from tests.dailies.days import at, on_day
from tests.helpers import act, finish, legal_moves, make_member, play_out, start, work
from tests.rankings.helpers import list_score, listed

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]
NOON = datetime(2026, 12, 1, 12, tzinfo=UTC)


def period(client, name):
    return [row["score"] for row in client.get(f"/api/v1/rankings/classic/?period={name}").json()["results"]]


def test_equal_scores_share_a_rank_and_are_listed_earliest_first():
    for name, score, minute in [("late", 500, 9), ("top", 900, 5), ("early", 500, 1), ("last", 100, 0)]:
        list_score(make_member(name, ranked=True), score, NOON + timedelta(minutes=minute))
    assert listed() == [(1, "top", 900), (2, "early", 500), (2, "late", 500), (4, "last", 100)]


@pytest.mark.parametrize(
    ("played", "now", "week", "month"),
    [
        ("2026-12-06 23:59:59", "2026-12-07 00:00", False, True),
        ("2026-12-07 00:00:00", "2026-12-13 23:59", True, True),
        ("2026-11-30 23:59:59", "2026-12-01 00:00", True, False),
        ("2026-12-31 12:00:00", "2027-01-03 12:00", True, False),
        ("2026-12-15 12:00:00", "2027-12-15 12:00", False, False),
    ],
)
def test_weeks_start_on_monday_and_months_on_the_first_in_utc(client, rival, played, now, week, month):
    list_score(rival, 100, datetime.fromisoformat(played).replace(tzinfo=UTC))
    with at(now):
        assert period(client, "all")
        assert bool(period(client, "week")) == week
        assert bool(period(client, "month")) == month


def test_a_runs_time_is_that_of_its_last_move_not_of_finish_run(client, rival):
    with at("2026-12-06 23:00"):
        run = start(rival)
        while not run.locked:
            act(run, legal_moves(run, 1000))
    with at("2026-12-07 09:00"):
        finish(run)
        work()
        assert (period(client, "week"), period(client, "month")) == ([], [run.score])


def test_the_best_of_this_week_need_not_be_the_best_of_all_time(client, rival):
    for score, days in [(9000, 60), (300, 0), (200, 0)]:
        list_score(rival, score, NOON - timedelta(days=days))
    with at("2026-12-02 00:00"):
        assert (period(client, "all"), period(client, "week")) == ([9000], [300])


scores = st.sampled_from([0, 4, 4, 60, 64, 4096, 4100, 262144, 3_932_100])
changes = st.lists(st.tuples(st.integers(0, 11), scores | st.sampled_from(["out", "in", "delete"])), min_size=10)


@pytest.mark.slow
@settings(max_examples=25)
@given(changes)
def test_pages_ranks_and_neighbours_equal_a_plain_sort(monkeypatch, story):
    monkeypatch.setattr(board_reads, "PAGE_SIZE", 3)
    with transaction.atomic():
        members = [make_member(f"p{n}", ranked=True) for n in range(12)]
        for minute, (who, change) in enumerate(story):
            if change == "delete":
                players.delete_online_records(members[who].pk)
            elif isinstance(change, str):
                ranking_choice.set_opt_in(members[who].pk, change == "in")
            else:
                list_score(members[who], change, NOON + timedelta(minutes=minute))
        best = {}
        for entry in sorted(Entry.objects.filter(player__rankings_opt_in=True), key=lambda e: (-e.score, e.played_at)):
            best.setdefault(entry.player, entry.score)
        plain = [(1 + sum(other > score for other in best.values()), str(who), score) for who, score in best.items()]
        pages = range(1, board_reads.page("classic:all", 1).pages + 1)
        assert [row for number in pages for row in listed(page=number)] == plain
        for index, player in enumerate(best):
            rows = board_reads.neighbourhoods(player, ["classic:all"])["classic:all"]
            assert [(row.rank, row.username, row.score) for row in rows] == plain[max(index - 1, 0) : index + 2]
        transaction.set_rollback(True)


def moderate(admin_client, action, entry):
    admin_client.post("/admin/rankings/entry/", {"action": action, "_selected_action": entry.pk})


def test_a_hidden_entry_is_replaced_by_the_players_next_best(admin_client, client, rival):
    best, _ = list_score(rival, 900), list_score(rival, 500)
    moderate(admin_client, "hide", best)
    assert (listed(), client.get(f"/rankings/replay/{best.pk}/").status_code) == ([(1, "rival", 500)], 404)
    moderate(admin_client, "show", best)
    assert listed() == [(1, "rival", 900)]


def test_a_barred_player_stays_off_the_boards_until_the_bar_is_lifted(admin_client, rival):
    moderate(admin_client, "bar", list_score(rival, 900))
    ranking_choice.set_opt_in(rival.pk, True)
    list_score(rival, 1000)
    assert listed() == []
    admin_client.post(f"/admin/accounts/player/{rival.pk}/change/", {})
    assert listed() == [(1, "rival", 1000)]


def test_verifying_again_catches_an_entry_that_should_never_have_been_listed(admin_client, rival):
    moderate(admin_client, "verify_again", list_score(rival, 900))
    work()
    assert (Entry.objects.get().status, listed()) == ("rejected", [])


def test_deleting_an_account_leaves_the_counts_right(rival):
    list_score(rival, 900)
    deleting.delete(rival.pk)
    assert (board_reads.page("classic:all", 1).players, Tally.objects.filter(count__gt=0).count()) == (0, 0)


def test_a_dailys_replay_needs_ones_own_result_or_a_puzzle_closed_everywhere(client, member, rival):
    with on_day(5):
        url = f"/rankings/replay/{play_out(start(rival, 'daily')).pk}/"
        work()
        client.force_login(member.user)
        own = start(member, "daily")
        assert client.get(url).status_code == 403
        assert url not in client.get("/rankings/daily/5/").text
        finish(own)
        assert client.get(url).status_code == 200
        assert url in client.get("/rankings/daily/5/").text
    client.logout()
    for moment, status in [("2026-11-07 11:59", 403), ("2026-11-07 12:00", 200)]:
        with at(moment):
            assert client.get(url).status_code == status


def test_a_player_sees_where_their_daily_falls_in_the_day():
    for name, score in enumerate([100, 600, 700, 9000, 700]):
        finish(run := start(make_member(f"p{name}"), "daily", score=score))
    found = distribution(run.puzzle, 700)
    assert (found.counts[:2], found.counts[-1], found.own_bin, found.percent_beaten) == ([1, 3], 1, 1, 50)


@pytest.mark.parametrize("root", ["/rankings/", "/api/v1/rankings/"])
@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("relaxed/", 404, "no such leaderboard"),
        ("classic/?period=year", 400, "no such period"),
        ("classic/?page=2", 404, "no page 2"),
        ("classic/?page=0", 404, "no page 0"),
        ("classic/?page=two", 400, "whole number"),
        ("daily/0/", 404, "has not opened"),
        ("daily/99999999999999999999/", 404, "has not opened"),
    ],
)
def test_an_unknown_board_period_or_page_is_named(client, root, path, status, cause):
    response = client.get(root + path)
    assert response.status_code == status
    assert cause in response.text


def test_a_username_stays_text(client):
    list_score(make_member("<b>x</b>", ranked=True), 100)
    page = client.get("/rankings/").text
    assert "&lt;b&gt;x" in page
    assert "<b>x" not in page
