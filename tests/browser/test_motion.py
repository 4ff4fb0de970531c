"""What moves on screen, and when."""

import pytest
from playwright.sync_api import expect

from games.engine import move
from tests.browser.network import LABELS, assert_agreed, hold, long_run, next_held
from tests.browser.playing import cells, press, saved
from tests.helpers import start
from tests.services import wait_until

# Added after the page's own listener, this runs in the same task as the key, before any frame is drawn.
AT_EACH_KEY = f"""() => {{
  window.seen = [];
  addEventListener("keydown", () => seen.push(({LABELS})().map(Number)));
}}"""

FREEZE = "() => addEventListener('keydown', () => document.getAnimations().forEach((each) => each.pause()))"

# Each visible tile's label, and the column and row of its centre, at a moment of the animation.
TILES_AT = """(time) => {
  for (const animation of document.getAnimations()) animation.currentTime = time;
  const first = board.querySelector(".square").getBoundingClientRect();
  const place = (offset) => Math.round(100 * (offset / first.width - 0.5)) / 100 + 0;
  return [...board.querySelectorAll(".tile")].filter((tile) => getComputedStyle(tile).opacity !== "0").map((tile) => {
    const { x, y, width, height } = tile.getBoundingClientRect();
    return [Number(tile.textContent), place(x + width / 2 - first.x), place(y + height / 2 - first.y)];
  });
}"""

WATCH_ANIMATIONS = """() => {
  window.animated = new Set();
  const note = () => {
    for (const animation of document.getAnimations())
      for (const frame of animation.effect.getKeyframes()) for (const name in frame) animated.add(name);
  };
  for (const name of ["keydown", "animationstart", "transitionrun"]) addEventListener(name, note);
}"""

WATCH_CHANGES = """() => {
  window.changes = [];
  new MutationObserver((records) => changes.push(...records.map((each) => each.attributeName ?? each.type)))
    .observe(stage, { subtree: true, childList: true, attributes: true, characterData: true });
}"""


def squares(values, size=4):
    return sorted([value, square % size, square // size] for square, value in enumerate(values) if value)


def test_a_move_its_new_tile_and_undo_are_drawn_in_the_keys_own_frame(visit, member):
    member.ask_before_undo = False
    member.save()
    run, moves = long_run(member, 1)
    page = visit("/play/classic/", member)
    page.evaluate(AT_EACH_KEY)
    page.context.set_offline(True)
    press(page, moves + "Z")
    assert page.evaluate("seen") == [list(move(run.state, run.seed, moves).cells), list(run.cells)]


@pytest.mark.parametrize(
    ("mode", "drawing", "direction", "slid"),
    [
        ("classic", "8 . 8 16 / . . . 32", "L", [[8, 0, 0], [8, 0, 0], [16, 1, 0], [32, 0, 1]]),
        ("relaxed", "8 16 . . . / . . . . . / 8 . . . .", "D", [[8, 0, 4], [8, 0, 4], [16, 1, 4]]),
    ],
)
def test_tiles_slide_from_their_old_squares_to_their_new_ones_in_100_ms(visit, member, mode, drawing, direction, slid):
    run = start(member, mode, cells=drawing, seed=1)
    page = visit(f"/play/{mode}/", member)
    page.evaluate(FREEZE)
    press(page, direction)
    assert sorted(page.evaluate(TILES_AT, 0)) == squares(run.cells, run.rules.size)
    assert sorted(tile for tile in page.evaluate(TILES_AT, 50) if tile[0] > 4) not in (
        slid,
        squares(run.cells, run.rules.size),
    )
    assert sorted(tile for tile in page.evaluate(TILES_AT, 99.9) if tile[0] > 4) == slid
    assert sorted(page.evaluate(TILES_AT, 250)) == squares(cells(page), run.rules.size)


def test_a_key_does_not_wait_for_the_last_moves_animation(visit, member):
    run, moves = long_run(member, 12)
    page = visit("/play/classic/", member)
    page.evaluate(FREEZE)
    press(page, moves)
    assert_agreed(page, run, moves)
    assert sorted(page.evaluate(TILES_AT, 250)) == squares(run.cells)


def test_at_rest_each_tile_is_in_the_element_of_its_square(visit, member):
    _, moves = long_run(member, 12)
    page = visit("/play/classic/", member)
    press(page, moves)
    expect(page.locator("#board .spot")).to_have_text([f"{value or ''}" for value in cells(page)])
    expect(page.locator("#board [data-square]")).to_have_count(0)


@pytest.mark.parametrize(
    ("motion", "properties"), [("no-preference", {"opacity", "transform"}), ("reduce", {"opacity"})]
)
def test_only_transforms_and_opacity_are_animated_and_reduced_motion_only_fades(visit, member, motion, properties):
    start(member, cells="1024 . 1024 2")
    page = visit("/play/classic/", member, reduced_motion=motion)
    page.evaluate(WATCH_ANIMATIONS)
    press(page, "L")
    page.wait_for_selector(".toast")
    press(page, "R")
    assert set(page.evaluate("[...animated]")) - {"offset", "computedOffset", "easing", "composite"} == properties


def test_nothing_stirs_when_the_server_confirms_even_with_the_player_ahead(visit, member):
    # Moves that earn no trophy, since a toast is news.
    run, moves = long_run(member, 8)
    page = visit("/play/classic/", member)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    held = hold(page)
    press(page, moves)
    page.wait_for_selector(".ghost, .gain", state="detached")
    wait_until(lambda: not page.evaluate("document.getAnimations().length"), what="the board to come to rest")
    page.evaluate(WATCH_CHANGES)
    for _ in range(2):
        next_held(page, held).continue_()
    saved(page)
    assert page.evaluate("[changes, document.getAnimations().length]") == [["data-pending"] * 2, 0]
    assert_agreed(page, run, moves)


def test_at_rest_each_square_is_named_for_its_tile(visit, member):
    _, moves = long_run(member, 12)
    page = visit("/play/classic/", member)
    press(page, moves)
    names = [f"Row {at // 4 + 1}, column {at % 4 + 1}: {value or 'empty'}" for at, value in enumerate(cells(page))]
    expect(page.locator("#board .unseen")).to_have_text(names)
