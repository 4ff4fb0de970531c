"""The keyboard."""

import time

from playwright.sync_api import expect

from tests.browser.network import assert_agreed, batches, delay, long_run
from tests.browser.playing import KEYS, cells, click, press
from tests.helpers import act, open_run, start
from tests.services import real_time

# With room all round, any direction is a real move.
OPEN_BOARD = ". . . . / . 8 16 . / . 32 64 ."
ALT, CTRL, META, SHIFT = 1, 2, 4, 8
WATCH_KEYS = "() => { window.taken = []; addEventListener('keydown', (event) => taken.push(event.defaultPrevented)); }"


def keyboard(page):
    """`strike(key, code)` presses a key as any layout might report it."""
    session = page.context.new_cdp_session(page)

    def strike(key, code, **more):
        session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "code": code, **more})

    return strike


def open_board(visit, member):
    member.ask_before_undo = False
    member.save()
    return start(member, cells=OPEN_BOARD, seed=1), visit("/play/classic/", member)


def test_arrows_and_wasd_move_with_no_click_first(visit, member):
    run, page = open_board(visit, member)
    for key in ("ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "w", "a", "s", "Shift+D"):
        page.keyboard.press(key)
    assert_agreed(page, run, "ULDRULDR")


def test_u_and_control_z_and_command_z_undo_but_redo_does_not(visit, member):
    run, page = open_board(visit, member)
    press(page, "ULDR")
    for key in ("u", "Control+z", "Meta+z", "Control+Shift+Z"):
        page.keyboard.press(key)
    assert_agreed(page, run, "ULDRZZZ")


def test_on_azerty_the_key_in_ws_place_is_up_and_with_control_it_undoes(visit, member):
    run, page = open_board(visit, member)
    strike = keyboard(page)
    strike("z", "KeyW")
    strike("z", "KeyW", modifiers=CTRL)
    strike("q", "KeyA")
    strike("w", "KeyZ", modifiers=CTRL)
    assert_agreed(page, run, "UZL")


def test_a_layout_without_latin_letters_moves_and_undoes_by_place(visit, member):
    run, page = open_board(visit, member)
    strike = keyboard(page)
    strike("ц", "KeyW")
    strike("ф", "KeyA")
    strike("г", "KeyU")
    strike("я", "KeyZ", modifiers=CTRL)
    assert_agreed(page, run, "ULZZ")


def test_the_browser_gets_its_own_shortcuts(visit, member):
    run, page = open_board(visit, member)
    page.evaluate(WATCH_KEYS)
    strike = keyboard(page)
    strike("l", "KeyL", modifiers=CTRL)
    strike("d", "KeyD", modifiers=CTRL)
    strike("s", "KeyS", modifiers=META)
    strike("ArrowLeft", "ArrowLeft", modifiers=ALT)
    strike("ArrowUp", "ArrowUp")
    *shortcuts_taken, arrow_taken = page.evaluate("taken")
    assert shortcuts_taken.count(False) == len(shortcuts_taken) == 4
    assert arrow_taken is True
    assert_agreed(page, run, "U")


def test_typing_in_a_field_is_only_typing(visit, member):
    run, page = open_board(visit, member)
    press(page, "L")
    page.evaluate("document.body.appendChild(Object.assign(document.createElement('input'), {id: 'field'})).focus()")
    page.keyboard.type("wasdu")
    expect(page.locator("#field")).to_have_value("wasdu")
    assert_agreed(page, run, "L")


def test_space_and_enter_lose_nothing_whatever_was_pressed_before(visit, member):
    run, page = open_board(visit, member)
    for before in (
        lambda: press(page, "U"),
        lambda: click(page, "Left"),
        lambda: (page.get_by_role("button", name="New game").focus(), press(page, "D")),
    ):
        before()
        for key in ("Space", "Enter"):
            page.keyboard.press(key)
    assert_agreed(page, run, "ULD")
    assert open_run() == run


def test_a_held_key_repeats_after_110_ms_and_no_sooner(visit, member):
    run, moves = long_run(member, 9)
    act(run, moves.removesuffix("UUU"))
    page = visit("/play/classic/", member)
    page.evaluate(
        "() => { window.counts = []; addEventListener('keydown', () => counts.push(board.dataset.moveCount)) }"
    )
    strike, began = keyboard(page), real_time()
    for milliseconds in (0, 30, 109, 111, 220, 222):
        strike("ArrowUp", "ArrowUp", autoRepeat=milliseconds > 0, timestamp=began + milliseconds / 1000)
    assert page.evaluate("counts") == ["7", "7", "7", "8", "8", "9"]
    assert_agreed(page, run, moves)


def test_40_presses_20_ms_apart_on_a_slow_network_give_the_board_of_slow_play(visit, member, rival):
    (run, moves), _ = long_run(member, 40), long_run(rival, 40)
    slow, fast = visit("/play/classic/", rival), visit("/play/classic/", member)
    one_by_one = batches(slow)
    for move in moves:
        press(slow, move)
        slow.wait_for_selector("#board[data-pending='0']")

    delay(fast, 300)
    strike, began = keyboard(fast), real_time()
    for index, move in enumerate(moves):
        time.sleep(max(0, began + index * 0.02 - real_time()))
        strike(KEYS[move], KEYS[move], timestamp=began + index * 0.02)
    assert_agreed(fast, run, moves)
    assert cells(fast) == cells(slow)
    assert [batch["moves"] for batch in one_by_one] == list(moves)


def test_keys_move_nothing_behind_a_question(visit, member):
    run, moves = long_run(member, 10)
    page = visit("/play/classic/", member)
    press(page, moves)
    click(page, "New game")
    press(page, "ULDRZ")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert_agreed(page, run, moves)
    assert open_run() == run


def test_the_arrows_on_screen_can_be_reached_and_pressed_by_keyboard(visit, member):
    run, page = open_board(visit, member)
    page.locator("#mark").focus()
    for key in ("Tab", "Enter", "Tab", "Space"):
        page.keyboard.press(key)
    assert_agreed(page, run, "UL")
    expect(page.get_by_role("button", name="Left")).to_be_focused()
