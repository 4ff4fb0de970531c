import gc
import secrets
from datetime import UTC, datetime
from random import Random

import pytest
import time_machine
from django.conf import settings
from django.core.cache import cache
from django.core.servers.basehttp import WSGIRequestHandler, WSGIServer
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from accounts.models import Player
from tests import flushing
from tests.helpers import make_member
from tests.languages import pseudo
from tests.services import Postgres

# Far from the end of a day, a week and a month.
START = datetime(2026, 12, 16, 12, 1, tzinfo=UTC)

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")

# Otherwise each answer of the live server waits 40 ms for an acknowledgement, and an 11th connection waits a second.
WSGIRequestHandler.disable_nagle_algorithm = True
WSGIServer.request_queue_size = 128


def pytest_itemcollected(item):
    if item.path.parent.name in {"bots", "browser", "processes"}:
        item.add_marker(item.path.parent.name)
    elif "transactional_db" in item.fixturenames:  # It needs real commits, so it is about locks or races.
        item.add_marker("both_databases")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    places = _places(list(dict.fromkeys(item.path for item in items)))
    items.sort(key=lambda item: places.get(item.path, 1))


def _places(files):
    """From 0 to 1. Long files go first, and those that mostly wait are spread among those that keep a core busy."""
    places = {}
    for folder, last in [("processes", 0.7), ("browser", 1)]:
        own = sorted(file for file in files if file.parent.name == folder)
        places |= {file: last * index / len(own) for index, file in enumerate(own)}
    return places


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported now stays for good, so the garbage collector need never walk it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """pytest-django asks for this just before it first needs the database."""
    server = Postgres(settings.SCRATCH / "postgresql").start() if settings.ON_POSTGRESQL else None
    yield
    if server:
        server.stop()


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        rows = flushing.read_rows()
    with flushing.flush_restores(rows):
        yield


@pytest.fixture(autouse=True)
def _same_seeds(monkeypatch):
    """Every test is dealt the same series of seeds."""
    monkeypatch.setattr(secrets, "randbits", Random(2048).getrandbits)


@pytest.fixture(autouse=True)
def _same_day(request):
    """The clock runs from START. A test of real processes sets their clocks, and a benchmark needs the real one."""
    if request.path.parent.name in {"benchmarks", "processes"}:
        yield
    else:
        with time_machine.travel(START.timestamp()):
            yield


@pytest.fixture(autouse=True)
def _empty_cache(_same_day):
    cache.clear()


@pytest.fixture
def guest(db):
    return Player.objects.create()


@pytest.fixture
def member(db):
    """Signed up, and has declined the rankings."""
    return make_member("ada")


@pytest.fixture
def rival(db):
    """Signed up and opted in."""
    return make_member("rival", ranked=True)


@pytest.fixture
def signed_in(client, member):
    client.force_login(member.user)
    return client


@pytest.fixture(scope="session")
def _pseudo_folder(tmp_path_factory):
    return pseudo.write(tmp_path_factory.mktemp("locale"))


@pytest.fixture
def pseudo_language(settings, _pseudo_folder):
    pseudo.install(settings, _pseudo_folder)
