import pytest

from tests.browser.conftest import browser_type_launch_args  # noqa: F401
from tests.processes.sites import SET_UPS

pytest.register_assert_rewrite("tests.processes.audit", "tests.processes.faults", "tests.processes.visitor")


@pytest.fixture(scope="module", params=SET_UPS)
def set_up(request):
    """SQLite with the embedded broker, then PostgreSQL with Redis."""
    return request.param
