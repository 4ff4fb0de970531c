"""`listen`, by itself on a long page: every way to act, and what it leaves alone."""

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.test_keys import keyboard

MOUNT = """async () => {
  const { listen } = await import("/static/js/board/input.js");
  Object.assign(window, { acts: [], times: [], playing: true });
  listen({
    playing: () => playing,
    act: (action) => { acts.push(action); times.push(document.timeline.currentTime); },
    help: () => document.getElementById("keys").showModal(),
  });
}"""

# No browser here has a pad, so one is described to it.
PLUG_IN = """() => {
  window.pad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0] };
  navigator.getGamepads = () => [null, pad];
  dispatchEvent(new Event("gamepadconnected"));
}"""

# Each state of the pad lasts one frame.
WORK_THE_PAD = """async (states) => {
  for (const [pressed, ...axes] of states) {
    pad.buttons.forEach((button, index) => { button.pressed = pressed.includes(index); });
    pad.axes = axes;
    await new Promise(requestAnimationFrame);
  }
}"""
UP, DOWN, LEFT, RIGHT = 12, 13, 14, 15
AT_REST = [[], 0, 0]


@pytest.fixture
def game(visit):
    page = visit("/help/", **PHONE)
    keys = render_to_string("play/_keys.html")
    page.evaluate("(html) => document.body.insertAdjacentHTML('beforeend', html)", keys)
    page.evaluate(MOUNT)
    return page


def acts(page):
    return page.evaluate("new Promise(requestAnimationFrame).then(() => acts.join(''))")


def swipe_up(page, start):
    box = start.bounding_box()
    x, y = box["x"] + 10, box["y"] + 10
    session = page.context.new_cdp_session(page)
    for kind, rise in [("touchStart", 0), *(("touchMove", rise) for rise in range(10, 61, 10))]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - rise}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_h_j_k_l_go_by_letter_and_the_keypad_by_place_with_or_without_num_lock(game):
    strike = keyboard(game)
    for key, code in [("h", "KeyH"), ("J", "KeyJ"), ("k", "KeyV"), ("д", "KeyL")]:
        strike(key, code)
    for keys in ("4286", ["ArrowLeft", "ArrowDown", "ArrowUp", "ArrowRight"]):
        for key, place in zip(keys, "4286", strict=True):
            strike(key, f"Numpad{place}")
    strike("4", "Digit4")
    strike("5", "Numpad5")
    assert acts(game) == "LDUR" * 3


def test_a_question_mark_lists_the_keys_and_nothing_moves_until_the_list_is_closed(game):
    for key in ("?", "?", "h"):
        game.keyboard.press(key)
    expect(game.get_by_role("dialog", name="Keys")).to_be_in_viewport(ratio=1)
    for key in ("Escape", "l"):
        game.keyboard.press(key)
    assert acts(game) == "R"


def test_a_swipe_anywhere_moves_and_does_not_scroll_until_the_run_is_over(game):
    swipe_up(game, game.locator("h1"))
    assert (acts(game), game.evaluate("scrollY")) == ("U", 0)
    game.evaluate("playing = false")
    swipe_up(game, game.locator("h1"))
    assert acts(game) == "U"
    assert game.evaluate("scrollY") > 0


def test_a_swipe_that_starts_on_a_control_is_no_move(game):
    swipe_up(game, game.get_by_role("link", name="Me", exact=True))
    assert acts(game) == ""


def test_each_press_of_a_pad_moves_once_and_a_rolling_thumb_adds_nothing(game):
    game.evaluate(PLUG_IN)
    presses = [[UP], [], [UP], [LEFT], [LEFT, DOWN], [], [DOWN], [RIGHT], []]
    game.evaluate(WORK_THE_PAD, [[pressed, 0, 0] for pressed in presses])
    assert acts(game) == "UULDR"


def test_a_stick_moves_once_a_lean_however_it_drifts_or_trembles(game):
    game.evaluate(PLUG_IN)
    leans = [(0.2, 0.1), (0.7, 0.7), (0, 0), (0.65, 0), (0.55, 0), (0.65, 0), (0, 0), (0.1, -1), (0, 0)]
    game.evaluate(WORK_THE_PAD, [[[], *lean] for lean in leans])
    assert acts(game) == "RU"


def test_a_held_pad_waits_and_then_repeats_no_sooner_than_a_key(game):
    game.evaluate(PLUG_IN)
    game.evaluate(WORK_THE_PAD, [[[LEFT], 0, 0]])
    first, second, third = game.evaluate(
        "new Promise((go) => setInterval(() => times.length > 2 && go(times.slice(0, 3)), 50))"
    )
    assert round(second - first) >= 350
    assert round(third - second) >= 110


def test_nothing_acts_once_the_run_is_over(game):
    game.evaluate(PLUG_IN)
    game.evaluate("playing = false")
    game.keyboard.press("h")
    swipe_up(game, game.locator("h1"))
    game.evaluate(WORK_THE_PAD, [[[UP], 0, 0], AT_REST])
    assert acts(game) == ""
