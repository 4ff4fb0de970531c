"""A guest and an account whose dates differ."""

import pytest

from accounts.models import Player
from dailies.status import DailyStatus
from games.engine import MODES
from play import flow
from profiles import guest_merge
from tests.clubs.helpers import browser_of, ended_on, scored
from tests.dailies.days import at
from tests.helpers import make_member

pytestmark = pytest.mark.django_db
LOS_ANGELES, TOKYO = "America/Los_Angeles", "Asia/Tokyo"
NOW = "2026-11-10 20:00"  # Daily #10 in Los Angeles, and #11 in Tokyo.


def guest_in(zone, finished=()):
    guest = Player.objects.create(time_zone=zone)
    for day in finished:
        with at(f"2026-11-{day:02} 12:00"):  # The same date in both zones.
            scored(guest, "daily", 100)
    return guest


def sign_in(guest, zone, pinned=True):
    member = make_member("ada", time_zone=zone, zone_pinned=pinned)
    guest_merge.adopt(guest.pk, member.user)
    return Player.objects.get(pk=member.pk)


@pytest.mark.parametrize("pinned", [True, False])
def test_a_guests_streak_goes_on_in_an_account_whose_date_is_ahead(pinned):
    guest = guest_in(LOS_ANGELES, finished=[7, 8, 9])
    with at(NOW):
        member = sign_in(guest, TOKYO, pinned)
        assert DailyStatus(member).streak_at_stake == 3
        ended_on(flow.start(member.pk, MODES["daily"], puzzle=10).run, 100)
        assert DailyStatus(member).streak == 4


def test_a_puzzle_that_the_guest_had_already_missed_stays_missed():
    with at(NOW):
        assert not DailyStatus(sign_in(guest_in(LOS_ANGELES), TOKYO)).can_record(9)


def test_a_pinned_zone_stays_when_the_guests_date_is_ahead():
    with at(NOW):
        assert sign_in(guest_in(TOKYO), LOS_ANGELES).time_zone == LOS_ANGELES


def test_the_accounts_own_day_stays_open_when_the_guest_has_begun_the_next():
    with at(NOW):
        scored(guest := guest_in(TOKYO), "daily", 100)
        assert DailyStatus(sign_in(guest, LOS_ANGELES)).can_record(10)


@pytest.mark.parametrize(("mode", "warned"), [("daily", True), ("classic", False)])
def test_the_sign_in_page_warns_a_guest_whose_daily_could_be_replaced(guest, mode, warned):
    scored(guest, mode, 584)
    assert ("your guest run becomes practice" in browser_of(guest).get("/accounts/login/").text) == warned
