"""Tabs that sleep or crash."""

from contextlib import suppress

from playwright.sync_api import Error

from tests.browser.playing import wait_until_written


def sleep(tab, prepare="setTimeout(() => { debugger; })"):
    """Stop a tab's scripts at a `debugger` statement, and return the function that wakes it.

    A browser freezes a tab between two tasks. `Debugger.pause` could stop it halfway through one.
    """
    session = tab.context.new_cdp_session(tab)
    session.send("Debugger.enable")
    session.send("Runtime.evaluate", {"expression": prepare})
    return lambda: session.send("Debugger.disable")


def crash(tab):
    """A crash may cost the last second, so this one comes once the tab's database has answered."""
    wait_until_written(tab)
    with tab.expect_event("crash"), suppress(Error):
        tab.goto("chrome://crash")
    tab.close()
