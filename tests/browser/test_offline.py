"""No failure of the network or the server costs a move."""

from itertools import pairwise

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.network import (
    MOVES,
    SET_HIDDEN,
    announce_online,
    assert_agreed,
    batches,
    cut,
    hold,
    intercept,
    long_run,
    mend,
    next_held,
    release,
    unsaved_entries,
)
from tests.browser.playing import cells, click, press, race_through, saved, stocked, stored_entries
from tests.helpers import LAST_MOVE, PASSWORD, start
from tests.services import wait_until


def with_undos(moves):
    """The same game, with two moves in every ten taken back and made again."""
    tens = (moves[first : first + 10] for first in range(0, len(moves), 10))
    return "".join(f"{ten}ZZ{ten[-2:]}" for ten in tens)


@pytest.fixture
def game(visit, member):
    member.ask_before_undo = False
    member.save()
    run, moves = long_run(member, 200)
    return visit("/play/classic/", member), run, moves


@pytest.mark.parametrize("style", [str, with_undos], ids=["moves", "undos"])
def test_200_moves_made_offline_are_saved_once_online(game, style):
    page, run, moves = game
    page.context.set_offline(True)
    press(page, actions := style(moves))
    expect(page.locator("#board")).to_have_attribute("data-pending", str(len(actions)))
    expect(page.locator("#unsaved")).to_have_text("Not saved yet. Play on.")
    offline = cells(page)
    page.context.set_offline(False)
    assert_agreed(page, run, actions)
    assert (cells(page), run.move_count) == (offline, 200)
    expect(page.locator("#unsaved")).to_be_empty()
    expect(page.locator("#notices .notice")).to_have_count(0)
    wait_until(lambda: not unsaved_entries(page), what="the saved moves to leave the device")


def test_a_batch_whose_answer_was_lost_is_sent_again_unchanged_and_applied_once(game):
    page, run, moves = game
    actions, sent, losing = with_undos(moves), batches(page), True

    def lose_answers_after_the_first(route):
        answer = route.fetch()
        if losing and "revision=0&" not in route.request.post_data:
            route.abort()
        else:
            route.fulfill(response=answer)

    cut(page)
    press(page, actions[:100])
    intercept(page, lose_answers_after_the_first)
    with page.expect_event("requestfailed", lambda request: "revision=1&" in request.post_data):
        announce_online(page)
    run.refresh_from_db()
    assert run.revision == 100

    press(page, actions[100:])
    losing = False
    announce_online(page)
    assert_agreed(page, run, actions)
    assert [batch["moves"] for batch in sent] == [actions[0], actions[1:100], actions[100:]]
    expect(page.locator("#notices .notice")).to_have_count(0)


def test_a_reload_keeps_the_waiting_moves_and_their_undos(game):
    page, run, moves = game
    actions = with_undos(moves)
    cut(page)
    for part in (actions[:150], actions[150:-4]):
        press(page, part)
        before = cells(page)
        page.reload()
        assert cells(page) == before
    press(page, actions[-4:])
    mend(page)
    assert_agreed(page, run, actions)


def test_a_reload_between_the_save_and_its_answer_neither_loses_nor_repeats_a_move(game):
    page, run, moves = game
    held = hold(page)
    press(page, moves[:30])
    assert next_held(page, held).fetch().status == 200
    page.reload()
    press(page, moves[30:40])
    release(page, held)
    assert_agreed(page, run, moves[:40])
    expect(page.locator("#notices .notice")).to_have_count(0)


def test_over_1000_waiting_moves_go_in_batches_of_1000(visit, member):
    run, moves = long_run(member, 1020)
    page = visit("/play/classic/", member, reduced_motion="reduce")
    sent = batches(page)
    cut(page)
    press(page, moves[0])
    race_through(page, moves[1:])
    mend(page)
    assert_agreed(page, run, moves)
    assert [len(batch["moves"]) for batch in sent] == [1, 1000, 19]


def test_play_goes_on_while_the_server_fails_or_a_hotspot_answers_for_it(game):
    page, run, moves = game
    held = hold(page)
    for turn, status in enumerate([500, 503, 200]):
        press(page, moves[10 * turn : 10 * turn + 10])
        next_held(page, held).fulfill(status=status, content_type="text/html", body="<h1>Not the board</h1>")
        expect(page.locator("#unsaved")).to_have_text("Not saved yet. Play on.")
    for _ in range(2):
        next_held(page, held).continue_()
    assert_agreed(page, run, moves[:30])
    expect(page.locator("#notices .notice")).to_have_count(0)


def test_a_400_from_a_badly_set_up_server_costs_no_move(game):
    page, run, moves = game
    held = hold(page)
    press(page, moves[:10])
    next_held(page, held).fulfill(status=400, content_type="text/plain", body="Invalid HTTP_HOST header.")
    release(page, held)
    assert_agreed(page, run, moves[:10])


def test_moves_after_a_history_that_nobody_has_stay_on_the_device_and_the_cause_is_given(visit, member):
    run = start(member, cells="2 2 . .", move_count=40)
    page = visit("/play/classic/", member)
    stocked(page)
    run.delete()
    press(page, "L")
    expect(page.locator("#title")).to_be_visible()
    expect(page.locator("#notices")).to_contain_text("A run could not be saved. The server no longer has")
    refused = wait_until(lambda: stored_entries(page, "refused"), what="the moves to be kept")
    assert [entry["actions"] for entry in refused] == ["L"]


def test_retries_back_off_to_about_five_seconds_however_many_keys_are_pressed(game):
    page, _, moves = game
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.evaluate("""() => {
      window.tries = [];
      addEventListener("htmx:beforeSend", () => tries.push(Date.now()));
      addEventListener("htmx:beforeSend", () => { window.failed = new Promise((go) => (window.onfail = go)); });
      addEventListener("htmx:sendError", () => onfail());
    }""")
    page.context.set_offline(True)
    for move in moves[:80]:
        press(page, move)
        page.evaluate("failed")
        page.clock.fast_forward(250)
    tries = page.evaluate("tries")
    pauses = [later - earlier for earlier, later in pairwise(tries)]
    assert pauses[0] <= 500
    assert len(pauses) > 5
    assert all(3750 <= pause <= 6500 for pause in pauses[5:])


def test_the_sign_stays_away_until_a_save_is_two_seconds_late(game):
    page, run, moves = game
    page.clock.install(time=0)
    page.clock.pause_at(60)
    held = hold(page)
    press(page, moves[0])
    page.clock.run_for(1900)
    expect(page.locator("#unsaved")).to_be_empty()
    page.clock.run_for(200)
    expect(page.get_by_role("status").filter(has_text="Not saved yet")).to_be_visible()
    next_held(page, held).continue_()
    assert_agreed(page, run, moves[0])
    expect(page.locator("#unsaved")).to_be_empty()


def test_an_expired_sign_in_loses_no_move(game):
    page, run, moves = game
    Session.objects.all().delete()
    press(page, moves[:20])
    click(page, "Sign in again")
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(f"**{run.get_absolute_url()}")
    assert_agreed(page, run, moves[:20])


def test_a_csrf_failure_loses_no_move(game):
    page, run, moves = game
    stocked(page)  # That answer brings a cookie too.
    page.context.clear_cookies(name="csrftoken")
    with page.expect_response(MOVES) as refused:
        press(page, moves[:20])
    assert refused.value.status == 403
    assert_agreed(page, run, moves[:20])


def test_a_pace_raises_no_sign_and_hiding_the_page_sends_at_once(game):
    page, run, moves = game
    page.clock.install(time=0)
    page.clock.pause_at(60)
    intercept(
        page, lambda route: route.fulfill(response=(a := route.fetch()), headers=a.headers | {"twofold-pace": "5000"})
    )
    press(page, moves[0])
    assert_agreed(page, run, moves[0])
    press(page, moves[1:10])
    page.clock.run_for(4000)
    expect(page.locator("#unsaved")).to_be_empty()
    assert page.get_attribute("#board", "data-pending") == "9"
    with page.expect_response(MOVES):
        page.evaluate(SET_HIDDEN, True)
    run.refresh_from_db()
    assert run.move_count == 10


def test_mute_and_dont_ask_again_are_saved_on_return(visit, member):
    _, moves = long_run(member, 3)
    page = visit("/play/classic/", member)
    page.context.set_offline(True)
    click(page, "Mute")
    press(page, moves + "Z")
    page.get_by_label("Don't ask again").check()
    click(page, "Undo anyway")
    page.context.set_offline(False)
    saved(page)
    member.refresh_from_db()
    assert member.sound is False
    assert member.ask_before_undo is False


def test_a_locked_board_does_not_say_play_on(visit, member):
    start(member, cells=LAST_MOVE)
    page = visit("/play/classic/", member)
    page.context.set_offline(True)
    press(page, "L")
    expect(page.locator("#unsaved")).to_have_text("Not saved yet.")


def test_a_late_offline_bundle_takes_no_move_back_when_the_clock_was_set_back_meanwhile(visit, member):
    run, moves = long_run(member, 1)
    page, held = visit("/healthz", member), []
    page.clock.install()
    page.route("**/kit/", lambda route: held.append((route, route.fetch())))
    page.goto("/play/classic/")
    wait_until(lambda: page.wait_for_timeout(10) or held, what="the kit")
    page.clock.set_system_time(0)
    press(page, moves)
    assert_agreed(page, run, moves)
    route, answer = held[0]
    route.fulfill(response=answer)
    stocked(page)
    assert_agreed(page, run, moves)
