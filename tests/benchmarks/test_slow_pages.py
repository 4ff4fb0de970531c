"""Under the default `serve`, every page arrives, whatever the delay from 0 to 3 s.

The pages open through the service worker, and none may say that the server is out of reach.
"""

from tests.browser.conftest import browser_type_launch_args  # noqa: F401
from tests.processes.sites import Site
from tests.processes.slow_pages import PAGES, assert_arrives, returning_player


def test_every_page_arrives_at_every_delay(browser):
    delays = [tenths / 10 for tenths in range(31)]
    with Site(clock=None, quiet=True) as site:
        del site.environment["WEB_PROCESSES"]
        with returning_player(browser, site.start()) as (page, proxy):
            for proxy.delay in delays:
                for path in PAGES:
                    assert_arrives(page, path)
        print(f"\n{len(delays) * len(PAGES)} pages arrived from {len(site.web_processes())} web processes")
