"""Playing in a page."""

from contextlib import suppress

from playwright.sync_api import Error, expect

from games.engine import State
from games.models import Run
from tests.services import wait_until

KEYS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight", "Z": "u"}
STORED_ENTRIES = """new Promise((resolve) => {
  const opening = indexedDB.open("twofold");
  opening.onupgradeneeded = () => opening.transaction.abort();
  opening.onerror = () => resolve([]);
  opening.onsuccess = () => {
    const reading = opening.result.transaction("journal").objectStore("journal").getAll();
    reading.transaction.commit();
    reading.onsuccess = () => resolve(reading.result);
    opening.result.close();
  };
})"""
IS_WRITTEN = "import('/static/js/sync/device.js').then(({ store }) => !store.unwritten.size)"
HAS_STARTED = """!document.querySelector("script[src*=every-page]")
  || import("/static/js/sync/device.js").then(({ opened }) => opened)"""

expect.set_options(timeout=20_000)


def wait_for_journal(page):
    """A page's scripts have run once it has loaded, but a play page shows its journal a moment later."""
    page.wait_for_load_state()
    page.wait_for_selector("#stage #board:not([data-pending])", state="detached")


def open_page(page, path):
    """Go to a page, and wait for the parts that its scripts draw only once the browser's database is open."""

    def has_started():
        with suppress(Error):  # Some pages go on to another by themselves.
            return page.evaluate(HAS_STARTED)

    page.goto(path)
    wait_until(has_started, what="the page to start")
    wait_for_journal(page)


def press(page, actions):
    wait_for_journal(page)
    for action in actions:
        page.keyboard.press(KEYS[action])


def cells(page):
    wait_for_journal(page)
    return [int(value) for value in page.get_attribute("#board", "data-cells").split(",")]


def ready(page):
    """Wait until the game takes keys. The server draws the board, so it is there before its script listens."""
    expect(page.locator("#spoken")).to_be_attached()
    wait_for_journal(page)


def saved(page):
    """Wait until the server has confirmed every move."""
    expect(page.locator("#board")).to_be_attached()
    page.wait_for_load_state()  # Until its script has run, a page says only what the server knew.
    expect(page.locator("#board")).to_have_attribute("data-pending", "0")


def click(page, name):
    """Press the one visible button or link of this name."""
    button = page.get_by_role("button", name=name, exact=True)
    button.or_(page.get_by_role("link", name=name, exact=True)).click()
    page.wait_for_load_state()


def paste(page, text, into):
    """Through the real clipboard, with the focus on the element that `into` selects."""
    page.context.grant_permissions(["clipboard-write", "clipboard-read"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.locator(into).press("ControlOrMeta+v")


def new_game(page, mode="classic"):
    """Press a mode's New game on the title page."""
    with page.expect_navigation():
        page.locator(f".mode[data-mode={mode}]").get_by_role("button", name="New game").click()


def race_through(page, actions):
    """Press many keys from inside the page, for a long game whose input is not what is being tested."""
    script = """(keys) => keys.forEach((key) =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))"""
    wait_for_journal(page)
    page.evaluate(script, [KEYS[action] for action in actions])


def stored_entries(page, kind=None):
    """What the browser's database holds of the journal."""
    with suppress(Error):
        return _stored_entries(page, kind)
    page.wait_for_load_state()  # It was on its way to another page.
    return _stored_entries(page, kind)


def _stored_entries(page, kind):
    return [entry for entry in page.evaluate(STORED_ENTRIES) if kind in (None, entry["type"])]


def wait_until_written(page):
    """Wait until the browser's database has every change that this tab has made."""
    wait_until(lambda: page.evaluate(IS_WRITTEN), what="the tab's changes to be written")


def hang_writes(page):
    """From now on, no change that this page makes reaches the browser's database."""
    page.evaluate("IDBObjectStore.prototype.put = IDBObjectStore.prototype.delete = () => new Promise(() => {}); 0")


def stocked(page):
    """Wait until the browser holds tickets. The open runs come with them, so only then can a page be made stale."""
    wait_until(lambda: len(stored_entries(page, "ticket")) >= 30, what="the tickets")


def on_screen(page):
    """The run that the page shows, unsaved, as its journal has it."""
    wait_for_journal(page)

    def stored_truth():
        truths = {line["truth"]["id"]: line["truth"] for line in stored_entries(page, "line")}
        return truths.get(page.get_attribute("#stage", "data-run"))

    truth = wait_until(stored_truth, what="the run to be stored")
    run = Run(id=truth["id"], mode=truth["mode"], seed=truth["seed"])
    run.state = State(
        tuple(cells(page)), *(int(page.get_attribute("#board", f"data-{n}")) for n in ("score", "move-count"))
    )
    return run
