"""A connection that tests can spoil, and the proof that nothing was lost on it."""

from contextlib import suppress
from urllib.parse import parse_qsl

from playwright.sync_api import Error

from games import log, themes
from games.models import Run
from tests.browser.playing import cells, saved, stored_entries, wait_until_written
from tests.helpers import start, vectors
from tests.services import wait_until

MOVES = "**/moves/"
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# What each square shows. Until the board is at rest, a tile that has slid names its square.
LABELS = """() => {
  const spots = [...board.querySelectorAll(".spot")];
  const labels = spots.map(() => "");
  for (const tile of board.querySelectorAll(".tile:not(.ghost)"))
    labels[tile.dataset.square ?? spots.indexOf(tile.parentElement)] += tile.textContent;
  return labels;
}"""


def long_run(player, count):
    """A Classic run, and `count` real moves for it."""
    record = vectors("long-classic")
    return start(player, seed=record["seed"]), record["moves"][:count]


def intercept(page, handler, every_tab=False, pattern=MOVES):
    """Route requests. Chromium lets some through just after routing begins, so wait until it catches a probe."""
    (page.context if every_tab else page).route(pattern, handler)
    page.route("**/probe", lambda route: route.fulfill(status=204))
    wait_until(lambda: page.evaluate("fetch('/probe').then(({ status }) => status)") == 204, what="routing to begin")


def cut(page):
    """Fail every move request of every tab. Unlike going offline, this lets pages load."""
    intercept(page, lambda route: route.abort(), every_tab=True)


def mend(page):
    page.context.unroute(MOVES)
    announce_online(page)


def announce_online(page):
    """Spare a test the wait for the next retry."""
    with suppress(Error):  # A retry may have got there first, and the page be on its way elsewhere.
        page.evaluate("dispatchEvent(new Event('online'))")


def hold(page):
    """Keep this tab's move requests unanswered, in the list returned."""
    held = []
    intercept(page, lambda route: held.append(route))
    return held


def next_held(page, held):
    for _ in range(2000):
        if held:
            return held.pop(0)
        page.wait_for_timeout(10)
    raise AssertionError("The page sent no request.")


def release(page, held):
    """Let the held requests through, and all later ones."""
    intercept(page, lambda route: route.continue_())
    while held:
        with suppress(Error):  # Its page may be gone.
            held.pop().continue_()


def delay(page, milliseconds):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", conditions)


def batches(page):
    """A list that gains the fields of each move request that this tab sends, unless it repeats the last exactly."""
    sent = []

    def note(request):
        fields = dict(parse_qsl(request.post_data)) if request.url.endswith("/moves/") else {}
        if fields.get("moves") and "parting" not in fields and [fields] != sent[-1:]:
            sent.append(fields)

    page.on("request", note)
    return sent


def unsaved_entries(page):
    entries = stored_entries(page)
    return [entry for entry in entries if entry.get("actions") or entry.get("start") or entry["type"] == "change"]


def wait_until_stored(page, actions):
    """Wait until the browser's database has exactly these unsaved actions."""
    wait_until(
        lambda: [entry.get("actions") for entry in unsaved_entries(page)] == [actions], what="the moves to be stored"
    )


def practice_actions(page):
    """The actions of the one practice run. The page tells of it after the first batch, so more may be on their way."""
    wait_until_written(page)
    wait_until(lambda: not unsaved_entries(page), what="every run to be saved")
    return log.actions_of(Run.objects.practice().get())


def assert_agreed(page, run, actions):
    """Once all is saved, the server holds exactly these actions, and the screen shows its board."""
    saved(page)
    run.refresh_from_db()
    assert log.actions_of(run) == actions
    figures = [int(page.get_attribute("#board", name)) for name in ("data-score", "data-move-count")]
    assert (cells(page), figures) == (list(run.cells), [run.score, run.move_count])
    assert page.evaluate(LABELS) == [themes.label(run.player.theme, tile) if tile else "" for tile in run.cells]
