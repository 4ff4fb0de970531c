"""A whole game, and a reload with unsaved moves, in real WebKit and Firefox."""

from contextlib import suppress

import pytest
from selenium.common import WebDriverException

from games import runs
from games.engine import MODES
from tests.helpers import legal_moves
from tests.processes.other_browsers import firefox, webkit
from tests.processes.sites import Site
from tests.services import wait_until

BOARD = "document.getElementById('board')?.dataset"


@pytest.fixture(scope="module")
def site():
    with Site(clock=None) as site:
        yield site.start("web")


def wait_for(browser, expression):
    def holds():
        with suppress(WebDriverException, AssertionError):  # The page may be on its way.
            return browser.run(expression)

    return wait_until(holds, 90, expression)


@pytest.mark.parametrize("launch", [webkit, firefox])
def test_a_whole_game_with_a_reload_while_the_server_is_stopped(site, launch, tmp_path):
    with launch(tmp_path) as browser:
        browser.go(site.url)
        browser.run("document.querySelector('.mode [data-start=classic] button').click()")
        wait_for(browser, f"{BOARD}?.pending && !!navigator.serviceWorker.controller")
        truth = browser.run(f"JSON.parse({BOARD}.truth)")
        moves = legal_moves(runs.draft(None, MODES["classic"], truth["seed"]), 5000, "DULR")
        browser.press(moves[:20])
        wait_for(browser, f"{BOARD}.moveCount == 20 && {BOARD}.pending == 0")

        site.stop()
        browser.press(moves[20:40])
        cells = wait_for(browser, f"{BOARD}.moveCount == 40 && {BOARD}.cells")
        browser.run("window.stale = true")
        browser.go(f"{site.url}/play/classic/")
        wait_for(browser, f"!window.stale && {BOARD}.pending == 20 && {BOARD}.cells == '{cells}'")
        browser.press(moves[40:])
        wait_for(browser, "document.getElementById('stage').dataset.phase == 'locked'")
        browser.run("document.querySelector('#finish button').click()")
        wait_for(browser, "document.getElementById('result').textContent.includes('Run finished')")

        site.start("web")
        wait_for(browser, f"{BOARD}.pending == 0")
    stored = site.inside("runs")[truth["id"]]
    assert (stored["status"], stored["actions"]) == ("finished", moves)
