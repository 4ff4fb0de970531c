"""The service worker, from a `serve` with two web processes."""

import pytest

from tests.processes.sites import Site
from tests.processes.slow_pages import assert_arrives, returning_player
from tests.processes.visitor import Visitor

PRINT_WORKER = "import sys; from pages.offline_pages import worker; sys.stdout.buffer.write(worker().encode())"


@pytest.fixture(scope="module")
def site():
    with Site(clock=None, WEB_PROCESSES="2") as site:
        yield site.start("web")


def test_every_process_makes_the_same_worker(site):
    """Python orders a set by a seed that differs between processes."""
    served = {Visitor(site).get("/sw.js").text for _ in range(8)}
    another = site.manage("shell", "--verbosity", "0", "--command", PRINT_WORKER, PYTHONHASHSEED="1").stdout
    assert len({*served, another}) == 1


def test_slow_pages_arrive(browser, site):
    with returning_player(browser, site) as (page, proxy):
        for proxy.delay, path in [(1.4, "/stats/"), (1.6, "/settings/"), (3, "/")]:
            assert_arrives(page, path)


def test_a_plain_collectstatic_takes_other_packages_scripts_as_they_are(site, tmp_path):
    """`serve` leaves out the scripts that no page uses, and some of them import names that are not files."""
    done = site.manage("collectstatic", "--no-input", TWOFOLD_DATA_DIR=str(tmp_path))
    assert done.returncode == 0, done.stderr
