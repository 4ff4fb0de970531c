"""A name that staff took away."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from accounts.models import RefusedName, User
from hosting import renaming
from profiles import deleting
from tests.clubs.helpers import browser_of
from tests.helpers import PASSWORD, make_member

pytestmark = pytest.mark.django_db
RESPELLED = ["MrSmithStinks", "MrSmithSt1nks", "mr_smith.stinks", "MrSm1th5tiiinks", "MrSmithStínks", "MrSmithStinks22"]


@pytest.fixture
def pupil():
    pupil = make_member("MrSmithStinks")
    renaming.require_new_name(pupil.user_id)
    return pupil


def choose(pupil, name):
    return browser_of(pupil).post("/accounts/new-name/", {"username": name})


def sign_up(name):
    return Client().post("/accounts/signup/", {"username": name, "password1": PASSWORD})


@pytest.mark.parametrize("name", [*RESPELLED, "xXMrSmithStinksXx"])
def test_its_owner_cannot_choose_it_again_in_disguise(pupil, name):
    assert "too like the name you had" in choose(pupil, name).text


@pytest.mark.parametrize("name", RESPELLED)
def test_no_new_account_can_take_it_once_its_owner_has_another(pupil, name):
    assert choose(pupil, "Mira").status_code == 302
    assert "staff do not allow that name" in sign_up(name).text


def test_it_stays_refused_after_the_account_is_deleted(pupil):
    deleting.delete(pupil.pk)
    assert "staff do not allow that name" in sign_up("MrSmithStinks").text


def test_a_part_of_it_is_free(pupil):
    assert sign_up("MrSmith").status_code == 302


def test_staff_can_give_it_out_again(pupil):
    choose(pupil, "Mira")
    assert User.objects.clean_new_name("MrSmithStinks", by_staff=True) == "MrSmithStinks"


def test_a_name_that_was_taken_away_before_the_upgrade_is_refused(pupil):
    RefusedName.objects.all().delete()
    import_module("accounts.migrations.0006_refused_names").keep_names_already_refused(apps, connection.schema_editor())
    assert RefusedName.covers("MrSmithSt1nks")
