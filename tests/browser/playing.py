"""Playing in a page."""

from playwright.sync_api import expect

from games.engine import State
from games.models import Run

KEYS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight", "Z": "u"}

expect.set_options(timeout=20_000)


def press(page, actions):
    page.wait_for_load_state()  # A page's scripts have run by then.
    for action in actions:
        page.keyboard.press(KEYS[action])


def cells(page):
    return [int(value) for value in page.get_attribute("#board", "data-cells").split(",")]


def ready(page):
    """Wait until the game takes keys. The server draws the board, so it is there before its script listens."""
    expect(page.locator("#spoken")).to_be_attached()


def saved(page):
    """Wait until the server has confirmed every move."""
    expect(page.locator("#board")).to_have_attribute("data-pending", "0")


def click(page, name):
    """Press the one visible button or link of this name."""
    button = page.get_by_role("button", name=name, exact=True)
    button.or_(page.get_by_role("link", name=name, exact=True)).click()
    page.wait_for_load_state()


def race_through(page, actions):
    """Press many keys from inside the page, for a long game whose input is not what is being tested."""
    script = """(keys) => keys.forEach((key) =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))"""
    page.evaluate(script, [KEYS[action] for action in actions])


def stocked(page):
    """Wait until the browser holds tickets. The open runs come with them, so only then can a page be made stale."""
    page.wait_for_function("() => Object.values(localStorage).filter((e) => e.includes('\"ticket\"')).length >= 30")


def on_screen(page):
    """The run that the page shows, unsaved, as its journal has it."""
    truth = page.evaluate("""() => Object.values(localStorage).map((text) => JSON.parse(text).truth)
      .find((truth) => truth?.id === document.getElementById("stage").dataset.run)""")
    run = Run(id=truth["id"], mode=truth["mode"], seed=truth["seed"])
    run.state = State(
        tuple(cells(page)), *(int(page.get_attribute("#board", f"data-{n}")) for n in ("score", "move-count"))
    )
    return run
