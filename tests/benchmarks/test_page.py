"""How quick and how still the play page is, on a phone's screen, at 20 keys a second."""

# ruff: noqa: F811 (the browser fixtures are imported)

import os
import time
from itertools import cycle
from statistics import mean, median, quantiles

import pytest

from games import engine, log
from tests.browser.conftest import PHONE, browser_type_launch_args, visit  # noqa: F401
from tests.browser.network import assert_agreed, delay, long_run
from tests.browser.playing import KEYS, click, press, saved
from tests.helpers import LAST_MOVE, act, legal_moves, start

LATENCY_MS = 300
KEY_GAP = 0.05

# The listener runs after the page's own. A key's time runs from the browser's stamp on the event, so it includes any
# wait for the main thread, until the new board has been styled and laid out.
WATCH = """() => {
  Object.assign(window, { updated: [], framed: [], trips: [], lastKey: 0, emptied: 0 });
  addEventListener("keydown", ({ timeStamp }) => {
    lastKey = timeStamp;
    board.getBoundingClientRect();
    updated.push(performance.now() - timeStamp);
    requestAnimationFrame(() => framed.push(performance.now() - timeStamp));
  });
  addEventListener("htmx:beforeSend", () => trips.push([performance.now()]));
  new MutationObserver(() => {
    if (board.dataset.pending === "0") emptied = performance.now();
  }).observe(board, { attributeFilter: ["data-pending"] });
  addEventListener("htmx:afterRequest", () => trips.at(-1).push(performance.now()));
}"""

# Unlike the CLS score, this counts shifts that follow an input too.
WATCH_SHIFTS = """() => {
  window.shifts = [];
  new PerformanceObserver((list) => {
    for (const { value, sources } of list.getEntries()) shifts.push([value, sources.map((s) => s.node?.outerHTML)]);
  }).observe({ type: "layout-shift" });
}"""

TWO_FRAMES = "new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(go, 100))))"


def p95(times):
    return quantiles(times, n=20)[-1]


def play_steadily(page, moves):
    session, began = page.context.new_cdp_session(page), time.monotonic()
    for index, move in enumerate(moves):
        time.sleep(max(0, began + index * KEY_GAP - time.monotonic()))
        session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": KEYS[move], "code": KEYS[move]})
    return len(moves) / (time.monotonic() - began + KEY_GAP)


def timed_game(visit, member, latency, count):
    return time_moves(visit, member, latency, *long_run(member, count))


def time_moves(visit, member, latency, run, moves):
    run.refresh_from_db()
    page, earlier = visit(f"/play/{run.mode}/", member, **PHONE), log.actions_of(run)
    delay(page, latency)
    page.evaluate(WATCH)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    rate = play_steadily(page, moves)
    assert_agreed(page, run, earlier + moves)
    timings = page.evaluate("({ updated, framed, trips, lastKey, emptied })")
    spent = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
    page.close()
    return {**timings, "rate": rate, "work": 1000 * spent["TaskDuration"] / len(moves)}


def test_a_key_updates_the_board_within_a_frame_whatever_the_latency(visit, member):
    games = {0: [], LATENCY_MS: []}
    for latency in [0, LATENCY_MS, LATENCY_MS, 0] * 2:  # Interleaved, so that a change in load falls on both.
        games[latency].append(timed_game(visit, member, latency, 150))
    figures = {}
    for latency, played in games.items():
        updated, framed = ([each for game in played for each in game[name]] for name in ("updated", "framed"))
        figures[latency] = p95(updated)
        print(
            f"\nLatency {latency} ms, {len(updated)} keys: board updated in {median(updated):.1f} ms, "
            f"p95 {p95(updated):.1f} ms; next frame begun by p95 {p95(framed):.1f} ms; "
            f"{mean(game['work'] for game in played):.1f} ms of main-thread CPU a key, animation and saving included"
        )
    print(f"Ratio {figures[LATENCY_MS] / figures[0]:.2f}; load average {os.getloadavg()[0]:.1f}")
    assert max(figures.values()) <= 17
    assert figures[LATENCY_MS] <= 1.1 * figures[0]


def crowded_run(player):
    """An 8×8 run with about half its squares taken, and 150 moves in all four directions from there."""
    run = start(player, "huge", seed=1)
    while sum(map(bool, run.cells)) < 32:
        act(run, legal_moves(run, 100))
    state, moves, directions = run.state, "", cycle("LDRU")
    while len(moves) < 150:
        direction = next(directions)
        if after := engine.move(state, run.seed, direction):
            state, moves = after, moves + direction
    return run, moves


@pytest.mark.parametrize("theme", ["numbers", "cards", "karakusa"])
def test_a_key_updates_an_8_by_8_board_within_a_frame(visit, member, theme):
    member.theme = theme
    member.save()
    small, huge = timed_game(visit, member, 0, 150), time_moves(visit, member, 0, *crowded_run(member))
    for name, game in (("4×4", small), ("8×8", huge)):
        print(
            f"\n{theme} {name}: board updated in {median(game['updated']):.1f} ms, p95 {p95(game['updated']):.1f} ms; "
            f"{game['work']:.1f} ms of main-thread CPU a key; load average {os.getloadavg()[0]:.1f}"
        )
    assert p95(huge["updated"]) <= 17


@pytest.mark.parametrize("latency", [150, LATENCY_MS])
def test_the_journal_is_empty_within_two_round_trips_of_the_last_key(visit, member, latency):
    ratios = []
    for count in range(40, 47):  # So that the last key falls at different points of a request's flight.
        game = timed_game(visit, member, latency, count)
        after = [trip for trip in game["trips"] if trip[1] > game["lastKey"]]
        trip, wait = mean(end - begin for begin, end in after), game["emptied"] - game["lastKey"]
        ratios.append(wait / trip)
        print(f"\n{game['rate']:.1f} keys/s: empty after {wait:.0f} ms, {len(after)} requests of about {trip:.0f} ms")
    print(f"Latency {latency} ms: at worst {max(ratios):.2f} round trips")
    assert max(ratios) <= 2


@pytest.mark.parametrize("size", [(390, 844), (320, 480), (640, 360), (1280, 800)], ids=str)
def test_nothing_shifts_while_playing(visit, member, size):
    _, moves = long_run(member, 150)
    page = visit("/play/classic/", member, viewport={"width": size[0], "height": size[1]})
    page.evaluate(WATCH_SHIFTS)
    play_steadily(page, moves[:100])
    page.context.set_offline(True)
    play_steadily(page, moves[100:])
    page.context.set_offline(False)
    press(page, "Z")
    click(page, "Undo anyway")
    saved(page)
    page.evaluate(TWO_FRAMES)
    shifts = page.evaluate("shifts")

    start(member, cells=LAST_MOVE)
    page.reload()
    page.evaluate(TWO_FRAMES)
    page.evaluate(WATCH_SHIFTS)
    press(page, "L")
    saved(page)
    click(page, "Keep playing")
    page.evaluate(TWO_FRAMES)
    shifts += page.evaluate("shifts")
    print(f"\n{size}: {len(shifts)} layout shifts")
    assert shifts == []

    page.evaluate("() => { stage.style.marginTop = '40px'; }")
    page.evaluate(TWO_FRAMES)
    assert page.evaluate("shifts.length"), "The observer must be able to see a shift."
