"""The secret in each Daily's seed."""

from importlib import import_module

import pytest
from django.apps import apps

from config import environment
from dailies.models import Puzzle, Salt
from games.engine import daily_seed, puzzle_date
from play.sync.offline_bundle import bundle_of
from tests.dailies.days import on_day
from tests.helpers import start

pytestmark = pytest.mark.django_db
upgrade = import_module("dailies.migrations.0005_keep_held_puzzles").keep_held_puzzles


@pytest.fixture(autouse=True)
def _no_salt_is_set(settings):
    settings.DAILY_SALT = None


def public_seed(number):
    return daily_seed(puzzle_date(number))


def held_by_browser(player):
    return {daily["puzzle"]: daily["seed"] for daily in bundle_of(player, 0)["kit"]["dailies"]}


def test_a_coming_puzzle_cannot_be_worked_out_from_its_date():
    assert Puzzle.objects.seed_of(20) != public_seed(20)


def test_a_site_keeps_the_salt_that_it_made():
    for number in (20, 21):
        assert Puzzle.objects.seed_of(number) == daily_seed(puzzle_date(number), Salt.objects.get().secret)


def test_each_site_makes_a_different_salt():
    first = Salt.in_use()
    Salt.objects.all().delete()
    assert Salt.in_use() != first


@pytest.mark.parametrize(("variable", "salt"), [("public", ""), ("pepper", "pepper")])
def test_the_hosts_salt_overrides_the_sites_own(settings, variable, salt):
    Salt.in_use()
    settings.DAILY_SALT = environment.daily_salt(variable)
    assert Puzzle.objects.seed_of(20) == daily_seed(puzzle_date(20), salt)


def test_under_the_sites_own_salt_a_browser_holds_the_next_two_dailies(guest):
    with on_day(10):
        assert list(held_by_browser(guest)) == [10, 11, 12]


def test_a_puzzle_that_a_browser_holds_keeps_its_seed_when_the_host_sets_a_salt(guest, settings):
    with on_day(10):
        held = held_by_browser(guest)
    settings.DAILY_SALT = "pepper"
    with on_day(12):
        assert start(guest, "daily").seed == held[12]


def test_an_upgrade_keeps_the_seeds_that_browsers_hold_in_any_zone(guest):
    with on_day(10):  # It is day 11 in the first zone.
        upgrade(apps, None)
    assert [number for number in range(1, 20) if Puzzle.objects.seed_of(number) == public_seed(number)] == [
        *range(1, 14)
    ]


def test_a_new_site_has_no_public_puzzles():
    with on_day(10):
        upgrade(apps, None)
    assert not Puzzle.objects.exists()


def test_an_upgrade_makes_no_puzzle_public_where_the_host_has_set_a_salt(guest, settings):
    settings.DAILY_SALT = "pepper"
    with on_day(10):
        upgrade(apps, None)
    assert not Puzzle.objects.exists()
