import secrets
from datetime import UTC, datetime
from importlib import import_module
from random import Random

import pytest
import time_machine
from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from accounts.models import Player
from tests.helpers import make_member
from tests.languages import pseudo
from tests.services import Postgres
from trophies.models import Trophy

# Far from the end of a day, a week and a month.
START = datetime(2026, 12, 16, 12, 1, tzinfo=UTC)

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in {"bots", "browser", "processes"}:
            item.add_marker(item.path.parent.name)


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """pytest-django asks for this just before it first needs the database."""
    server = Postgres(settings.SCRATCH / "postgresql").start() if settings.ON_POSTGRESQL else None
    yield
    if server:
        server.stop()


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
def _clean_slate(request, _same_day):
    """Empty the cache, and put back what the data migration made if a committing test has flushed it."""
    cache.clear()
    if wanted := {"live_server", "transactional_db"} & set(request.fixturenames):
        request.getfixturevalue(min(wanted))
        request.getfixturevalue("transactional_db")
    elif "db" in request.fixturenames or request.node.get_closest_marker("django_db"):
        request.getfixturevalue("db")  # Browser tests, which commit, can be ordered ahead of these.
    else:
        return
    if not Trophy.objects.exists():
        migration = import_module("trophies.migrations.0002_catalogue")
        migration.add_trophies(apps, None)
        migration.add_managers(apps, None)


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
