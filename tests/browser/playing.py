"""Playing in a page."""

from playwright.sync_api import expect

KEYS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight", "Z": "u"}

expect.set_options(timeout=20_000)


def press(page, actions):
    for action in actions:
        page.keyboard.press(KEYS[action])


def cells(page):
    return [int(value) for value in page.get_attribute("#board", "data-cells").split(",")]


def saved(page):
    """Wait until the server has confirmed every move."""
    expect(page.locator("#board")).to_have_attribute("data-pending", "0")


def click(page, name):
    """Press the one visible button or link of this name."""
    button = page.get_by_role("button", name=name, exact=True)
    button.or_(page.get_by_role("link", name=name, exact=True)).click()
    page.wait_for_load_state()
