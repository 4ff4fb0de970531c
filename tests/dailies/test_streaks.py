"""Streaks, the rollover and excused puzzles."""

from datetime import UTC, date, datetime, timedelta
from functools import partial
from threading import Thread
from zoneinfo import ZoneInfo

import pytest
import time_machine
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import Player
from dailies.models import Puzzle, Streak
from dailies.status import DailyStatus
from dailies.tasks import rollover
from games.engine import MODES
from games.errors import Refused
from games.models import BotScores, Run
from play import flow
from tests.dailies.days import at, finish_days, on_day, travel
from tests.helpers import at_once, finish, start, work

pytestmark = pytest.mark.django_db
ZONES = "UTC America/New_York America/Santiago Asia/Kathmandu Australia/Lord_Howe Pacific/Kiritimati Etc/GMT+12"


class PlainModel:
    """The rules in plain dates, with nothing stored but what happened."""

    def __init__(self, now):
        self.now, self.zone, self.expiries, self.finished, self.jumped = now, "UTC", {}, set(), {}

    def local(self):
        return (self.now.astimezone(ZoneInfo(self.zone)).date() - date(2026, 10, 31)).days

    def today(self):
        return max([self.local(), *self.expiries])

    def fly(self, zone):
        left, self.zone = self.today(), zone
        self.jumped |= dict.fromkeys(range(left, self.local()), self.now + timedelta(days=1))

    def recordable(self):
        graced = {number for number, until in self.jumped.items() if self.now < until}
        return ({self.today()} | graced) - set(self.expiries)

    def streak(self):
        day, length = self.today() - (self.today() not in self.finished), 0
        while day - length in self.finished:
            length += 1
        return length

    def longest(self):
        marks = "".join("x" if day in self.finished else " " for day in range(max(self.finished, default=0) + 1))
        return max(map(len, marks.split()), default=0)


events = st.tuples(
    st.sampled_from([0, 1, 15, 300, 700, 1300, 1440, 1440, 3000]),
    st.sampled_from(["play", "play", "play", "begin", "finish", "rollover", *ZONES.split()]),
)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.sampled_from([(2026, 11, 2), (2027, 3, 11), (2027, 4, 1)]), st.lists(events, min_size=10, max_size=30))
def test_streaks_equal_a_plain_model_over_zones_journeys_gaps_and_missed_rollovers(first_day, story):
    player, model = Player.objects.create(), PlainModel(datetime(*first_day, 12, tzinfo=UTC))
    for minutes, event in story:
        model.now += timedelta(minutes=minutes)
        with time_machine.travel(model.now, tick=False):
            if event in {"play", "begin"}:
                for number in model.recordable():
                    model.expiries[number] = flow.start(player.pk, MODES["daily"], puzzle=number).run.expires_at
            if event in {"play", "finish"}:
                for number in {n for n, expiry in model.expiries.items() if model.now < expiry} - model.finished:
                    finish(player.runs.get(puzzle=number))
                    model.finished.add(number)
            if event in ZONES.split():
                travel(player, event)
                model.fly(event)
            daily_status = DailyStatus(player)
            assert (daily_status.today, daily_status.streak, daily_status.longest) == (
                model.today(),
                model.streak(),
                model.longest(),
            )
            assert {
                n for n in range(1, 200) if daily_status.can_record(n)
            } - daily_status.recently_begun == model.recordable()
            if event == "rollover":
                rollover()
                assert sum(Streak.objects.of(player).values_list("current", flat=True)) == model.streak()


def test_the_rollover_ends_a_streak_at_the_players_own_midnight_and_can_run_twice(guest):
    travel(guest, "Asia/Kathmandu")
    finish_days(guest, 1, 2)
    for moment, current in [("2026-11-03 23:59", 2), ("2026-11-04 00:00", 0), ("2026-11-04 00:00", 0)]:
        with at(moment, "Asia/Kathmandu"):
            rollover()
        assert Streak.objects.values_list("current", "longest", "played").get() == (current, 2, 2)


def test_days_late_it_publishes_every_puzzle_expires_stale_runs_and_sets_the_bots_on_live_puzzles(guest):
    with on_day(1):
        start(guest, "daily")
    with on_day(8):
        start(guest, "daily")
    with on_day(10):
        rollover()
    assert sorted(Puzzle.objects.values_list("number", flat=True)) == list(range(1, 13))
    assert dict(guest.runs.values_list("puzzle", "status")) == {1: "discarded", 8: "playing"}
    assert BotScores.objects.count() == 3


@pytest.mark.parametrize("players", [1, 20])
def test_it_makes_the_same_few_queries_for_any_number_of_players(django_assert_max_num_queries, players):
    for _ in range(players):
        finish_days(Player.objects.create(), 1)
    with on_day(5):
        rollover()
        Streak.objects.update(current=1)
        with django_assert_max_num_queries(12):
            rollover()
    assert not Streak.objects.filter(current__gt=0).exists()


def test_it_cannot_overwrite_a_run_or_a_streak_that_is_finishing_at_that_moment(transactional_db):
    runs = []
    for _ in range(6):
        finish_days(player := Player.objects.create(), 1)
        with on_day(2):
            runs.append(start(player, "daily"))
    with on_day(3):
        assert not any(isinstance(done, Exception) for done in at_once(rollover, *(partial(finish, r) for r in runs)))
    assert list(Streak.objects.values_list("current", flat=True)) == [2] * 6


def test_a_finish_that_holds_its_lock_as_the_run_expires_is_kept(transactional_db, guest, monkeypatch):
    with on_day(1):
        run = start(guest, "daily")
    end, rolling = flow.end, []

    def end_as_the_clock_passes(*arguments):
        clock.shift(2)
        rolling.append(Thread(target=at_once, args=[rollover]))
        rolling[0].start()
        rolling[0].join(0.5)
        return end(*arguments)

    monkeypatch.setattr(flow, "end", end_as_the_clock_passes)
    with at("2026-11-04 23:59:59") as clock:
        finish(run)
        rolling[0].join()
    assert (Run.objects.get().status, Puzzle.objects.count()) == ("finished", 6)


def test_missing_an_excused_puzzle_breaks_no_streak(admin_client, guest):
    finish_days(guest, 1, 2, 4)
    Puzzle.objects.seed_of(3)
    admin_client.post("/admin/dailies/puzzle/", {"action": "excuse", "_selected_action": 3})
    with on_day(5):
        assert DailyStatus(guest).streak == 3
        work()
    assert Streak.objects.values_list("current", "longest").get() == (3, 3)


def test_end_run_is_final(guest):
    finish(run := start(guest, "daily"))
    assert start(guest, "daily") == run
    with pytest.raises(Refused, match="has ended"):
        finish(run)
