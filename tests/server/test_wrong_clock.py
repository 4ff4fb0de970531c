"""What background work deletes or ends for its age, when the clock may be wrong."""

from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import limits
from accounts.models import Player
from dailies.models import Grace, Streak
from dailies.tasks import rollover
from games.models import BotScores, Run, TrustedTime
from hosting import reporting
from hosting.models import Report
from server.retries import take_lost
from server.tasks import backlogs, prune
from tests.helpers import finish, start

pytestmark = pytest.mark.django_db
YEAR = timedelta(days=365)


def start_site(after=timedelta(0)):
    """Beat sends both as it starts."""
    with time_machine.travel(timezone.now() + after):
        rollover()
        prune()


@pytest.fixture(params=["read before", "never read before"])
def wrong_start(request):
    def wrong_start():
        if request.param == "read before":
            start_site()
        start_site(after=YEAR)
        start_site()

    return wrong_start


def test_one_wrong_reading_deletes_no_guest(guest, wrong_start):
    wrong_start()
    assert Player.objects.get() == guest


def test_one_wrong_reading_signs_nobody_out(signed_in, wrong_start):
    wrong_start()
    assert Session.objects.count() == 1


def test_one_wrong_reading_forgets_no_report(member, rival, wrong_start):
    reporting.file(member.pk, rival, None, "")
    Report.objects.update(outcome="dismissed", closed_at=timezone.now())
    wrong_start()
    assert Report.objects.count() == 1


def test_one_wrong_reading_expires_no_daily(member, wrong_start):
    start(member, "daily")
    wrong_start()
    assert Run.objects.get().status == "playing"


def test_one_wrong_reading_takes_away_no_travellers_extra_day(member, wrong_start):
    Grace.objects.create(player=member, puzzle=1, until=timezone.now() + timedelta(days=1))
    wrong_start()
    assert Grace.objects.count() == 1


def test_one_wrong_reading_ends_no_streak(member, wrong_start):
    finish(start(member, "daily"))
    wrong_start()
    assert Streak.objects.get().current == 1


def test_a_clock_that_stays_wrong_for_a_weekend_deletes_nobody(guest):
    for hours in (0, 1, 24, 70):
        start_site(after=YEAR + timedelta(hours=hours))
    assert Player.objects.count() == 1


def test_wrong_readings_with_a_right_one_between_them_delete_nobody(guest):
    for after in (YEAR, timedelta(days=2), YEAR + timedelta(days=3), timedelta(days=9), YEAR + timedelta(days=30)):
        start_site(after)
    assert Player.objects.count() == 1


@pytest.mark.parametrize("days", [3, 40], ids=["left running", "started again"])
def test_a_site_that_was_off_for_a_year_prunes_once_the_new_date_has_stood(guest, days):
    start_site(after=YEAR)
    start_site(after=YEAR + timedelta(days=days, minutes=15))
    assert not Player.objects.exists()


def test_a_running_sites_clock_is_believed_at_once():
    with time_machine.travel(timezone.now(), tick=False) as clock:
        TrustedTime.read()
        clock.shift(timedelta(minutes=15))
        assert TrustedTime.read() == timezone.now()


def test_the_trusted_time_is_never_ahead_of_the_clock():
    TrustedTime.read()
    with time_machine.travel(timezone.now() - YEAR, tick=False):
        assert TrustedTime.read() == timezone.now()


def test_a_rate_limit_reached_while_the_clock_was_fast_ends_once_it_is_corrected(
    settings, django_capture_on_commit_callbacks
):
    settings.RATE_LIMITS = {"new runs": (1, 60)}
    start_site(after=YEAR)
    with time_machine.travel(timezone.now() + YEAR):
        limits.count("new runs", "ada")
    with pytest.raises(limits.TooMany):
        limits.count("new runs", "ada")
    with django_capture_on_commit_callbacks(execute=True):
        start_site()
    limits.count("new runs", "ada")


def test_work_that_was_lost_before_the_clock_was_set_back_is_queued_again():
    lost = BotScores.objects.create(seed=1, queued_at=timezone.now() + timedelta(hours=2))
    (backlog,) = [backlog for backlog in backlogs() if backlog.rows.model is BotScores]
    assert take_lost(backlog, timezone.now()) == [lost.pk]
