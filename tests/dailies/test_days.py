"""Which puzzle is whose, and when."""

import pytest

from dailies.models import Puzzle
from dailies.status import DailyStatus
from dailies.tasks import rollover
from games.engine import MODES
from games.errors import Refused
from play import flow
from rankings.records import bests_of, totals_of
from tests.dailies.days import at, finish_days, on_day, travel
from tests.helpers import act, finish, legal_moves, play_out, start, vectors

NEW_YORK = "America/New_York"


@pytest.mark.parametrize(
    ("moment", "number", "hours_left"),
    [("2026-11-01 00:30", 1, 24.5), ("2026-11-01 23:30", 1, 0.5), ("2027-03-15 00:05", 135, 23 + 55 / 60)],
)
def test_new_york_keeps_its_puzzle_through_changes_of_the_clocks(guest, moment, number, hours_left):
    guest.time_zone = NEW_YORK
    with at(moment, NEW_YORK):
        assert (DailyStatus(guest).today, DailyStatus(guest).seconds_to_next) == (number, round(hours_left * 3600))


@pytest.mark.parametrize("name", ["Asia/Kolkata", "Asia/Calcutta", " asia/kolkata "])
def test_kolkata_a_minute_past_midnight_has_the_new_puzzle_and_23_59_to_go(client, member, name):
    with at("2026-11-02 18:31"):
        client.force_login(member.user)
        client.post("/settings/time-zone/", {"time_zone": name})
        page = client.get("/").text
    assert "Daily #3" in page
    assert "<time>23 h 59 min</time>" in page


@pytest.mark.parametrize("name", ["Mars/Olympus", "../../etc/passwd", "", "Europe"])
def test_an_unknown_zone_keeps_the_last_good_one_and_says_so(signed_in, member, name):
    signed_in.post("/settings/time-zone/", {"time_zone": "Europe/Kiev"})
    response = signed_in.post("/settings/time-zone/", {"time_zone": name})
    member.refresh_from_db()
    assert (response.status_code, member.time_zone) == (400, "Europe/Kiev")
    assert "still follow Europe/Kiev" in response.text


def test_a_run_begun_before_midnight_counts_for_its_day_and_blocks_nothing(guest):
    with at("2026-11-02 23:59"):
        run = start(guest, "daily")
    with at("2026-11-03 00:01"):
        assert start(guest, "daily").puzzle == 3
        finish(run)
        assert (guest.results.get().puzzle_id, DailyStatus(guest).streak) == (2, 1)


def test_flying_west_over_the_date_line_offers_no_puzzle_twice(guest):
    with at("2026-11-02 08:00", "Pacific/Kiritimati"):
        travel(guest, "Pacific/Kiritimati")
        finish(second := start(guest, "daily"))
        travel(guest, "Pacific/Pago_Pago")
        assert (second.puzzle, DailyStatus(guest).today, start(guest, "daily")) == (2, 2, second)
    with at("2026-11-03 00:00", "Pacific/Pago_Pago"):
        finish(start(guest, "daily"))
        assert DailyStatus(guest).streak == 2


def test_a_puzzle_that_flying_east_jumps_over_can_be_recorded_for_one_more_day(guest):
    with at("2026-11-02 23:30", "Pacific/Pago_Pago"):
        travel(guest, "Pacific/Pago_Pago")
        finish(start(guest, "daily"))
        travel(guest, "Pacific/Kiritimati")
        daily_status = DailyStatus(guest)
        assert (daily_status.today, daily_status.streak_at_stake) == (4, 1)
        assert daily_status.can_record(3)
    with at("2026-11-03 23:31", "Pacific/Pago_Pago"):
        assert not DailyStatus(guest).can_record(3)
    with at("2026-11-03 20:00", "Pacific/Pago_Pago"):
        finish(flow.start(guest.pk, MODES["daily"], puzzle=3).run)
        finish(start(guest, "daily"))
        assert DailyStatus(guest).streak == 3


def test_practising_a_missed_puzzle_restores_no_streak_and_changes_no_record(guest):
    finish_days(guest, 1, 2, 4)
    with on_day(4):
        before = totals_of(guest), bests_of(guest), guest.awards.count(), guest.results.count()
        practice = play_out(flow.practise(guest.pk, 3).run)
        assert (practice.seed, practice.status) == (vectors("dailies")[2]["seed"], "finished")
        assert (totals_of(guest), bests_of(guest), guest.awards.count(), guest.results.count()) == before
        assert (DailyStatus(guest).streak, DailyStatus(guest).longest) == (1, 2)


def test_a_practised_puzzle_cannot_be_recorded_by_flying_back_to_it(guest):
    with at("2026-11-04 01:00"):
        flow.practise(guest.pk, 3)
        travel(guest, NEW_YORK)
        assert DailyStatus(guest).today == 4
        with pytest.raises(Refused, match="no longer counts"):
            flow.start(guest.pk, MODES["daily"], puzzle=3)


@pytest.mark.parametrize(("number", "cause"), [(5, "still have your try"), (6, "has not opened"), (0, "first Daily")])
def test_practice_waits_until_the_puzzle_can_no_longer_be_recorded(guest, number, cause):
    with on_day(5), pytest.raises(Refused, match=cause):
        flow.practise(guest.pk, number)


@pytest.mark.parametrize("path", ["6/", "0/", "2026-10-31/", "2026-11-06/", "?month=2026-12", "99999999999999999999/"])
def test_a_puzzle_that_has_not_opened_gets_a_clear_page_and_reveals_no_seed(db, client, path):
    with on_day(5):
        rollover()
        response = client.get(f"/dailies/{path}")
    assert response.status_code == 404
    assert "opened for you yet" in response.text or "no Daily before #1" in response.text
    assert str(Puzzle.objects.get(number=6).seed) not in response.text


def test_a_published_seed_outlives_a_change_of_salt(guest, settings):
    with on_day(1):
        rollover()
        settings.DAILY_SALT = "pepper"
        assert start(guest, "daily").seed == vectors("dailies")[0]["seed"]
    with on_day(9):
        assert start(guest, "daily").seed != vectors("dailies")[8]["seed"]


def test_past_its_deadline_a_run_is_accepted_unranked_for_48_hours_and_then_expires(rival):
    with on_day(1):
        first = start(rival, "daily")
    with on_day(2):
        second = start(rival, "daily")
    with at("2026-11-04 23:59"):
        act(first, legal_moves(first, 5))
    with at("2026-11-05 00:00"):
        with pytest.raises(Refused, match="expired"):
            finish(first)
        finish(second)
        assert (second.unranked, rival.results.get().run) == ("late", second)


def test_the_title_page_shows_the_deadline_and_the_streak_that_an_open_run_can_save(client, member):
    finish_days(member, 1, 2)
    with on_day(3):
        client.force_login(member.user)
        start(member, "daily")
        assert "Thursday" not in client.get("/").text
    with on_day(4):
        page = client.get("/").text
    assert "Your streak of 2 can still be saved" in page
    assert "by Thursday 5 November, 00:00" in page


def test_the_calendar_shows_scores(client, member):
    with on_day(2):
        finish(start(member, "daily", score=1156))
    with on_day(4):
        client.force_login(member.user)
        page = client.get("/dailies/").text
    assert "1,156" in page


def test_the_calendar_links_only_to_opened_puzzles(client, member):
    with on_day(4):
        client.force_login(member.user)
        page = client.get("/dailies/").text
    assert "/dailies/4/" in page
    assert "/dailies/5/" not in page


def test_a_missed_puzzle_is_offered_as_practice(client, member):
    with on_day(2):
        finish(start(member, "daily", score=1156))
    with on_day(4):
        client.force_login(member.user)
        assert "Play as practice" in client.get("/dailies/3/").text


def test_the_calendar_continues_a_practice_that_is_half_played(signed_in, member):
    act(run := flow.practise(member.pk, 3).run, legal_moves(run, 5))
    assert "Continue saved game" in signed_in.get("/dailies/3/").text
    assert signed_in.post("/dailies/3/practice/").url == run.get_absolute_url()


def test_a_finished_practice_is_followed_by_a_new_one(member):
    finished = play_out(flow.practise(member.pk, 3).run)
    assert flow.practise(member.pk, 3).run != finished
