"""A browser that keeps its profile, and can be killed as a flat battery would kill it."""

from contextlib import contextmanager, suppress

import psutil
from playwright.sync_api import Error

from tests.browser.conftest import USUAL
from tests.processes.sites import is_alive
from tests.services import wait_until


@contextmanager
def browser_with_profile(browser_type, launch_args, profile, **options):
    context = browser_type.launch_persistent_context(profile, **launch_args, **USUAL | options)
    context.set_default_timeout(20_000)
    try:
        yield context
    finally:
        with suppress(Error):
            context.close()


def kill_browser(profile):
    """End every process of the browser that this test opened on that profile, with no chance to save anything."""
    browser = next(child for child in psutil.Process().children(recursive=True) if _uses(child, profile))
    family = [browser, *browser.children(recursive=True)]
    for action in (psutil.Process.suspend, psutil.Process.kill):
        for process in family:
            with suppress(psutil.NoSuchProcess):
                action(process)
    wait_until(lambda: not any(map(is_alive, family)), what="the browser to end")


def _uses(process, profile):
    with suppress(psutil.NoSuchProcess):
        command = " ".join(process.cmdline())
        return f"--user-data-dir={profile}" in command and "--type=" not in command
