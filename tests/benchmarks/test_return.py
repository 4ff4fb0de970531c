"""A return visit to an open run, on the real `serve`, with and without latency.

It compares median times, through a proxy that adds the latency. Without the service worker, the target must be missed.
"""

import asyncio
import threading
from statistics import median

import pytest

from tests.browser.conftest import PHONE, browser_type_launch_args  # noqa: F401
from tests.browser.playing import new_game, press, saved, stocked
from tests.processes.sites import Site

LATENCY = 0.3
# The moment at which the board has its tiles and the script that takes keys is running.
WATCH = """new MutationObserver(() => {
  if (document.querySelector("#board:has(.tile) + #spoken")) window.playable ??= performance.now();
}).observe(document, { childList: true, subtree: true });"""


class Line:
    """A proxy that holds back all that the server says. Chromium's own throttling passes a service worker by."""

    def __init__(self, port):
        self.delay, self.loop = 0, asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        listening = asyncio.start_server(self.connect, "127.0.0.1", 0)
        self.server = asyncio.run_coroutine_threadsafe(listening, self.loop).result()
        self.to, self.url = port, f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"

    async def connect(self, from_browser, to_browser):
        from_site, to_site = await asyncio.open_connection("127.0.0.1", self.to)
        await asyncio.gather(self.carry(from_browser, to_site, 0), self.carry(from_site, to_browser, 1))

    async def carry(self, reader, writer, share):
        while data := await reader.read(1 << 20):
            self.loop.call_later(share * self.delay, writer.write, data)
        self.loop.call_later(share * self.delay, writer.close)


@pytest.mark.parametrize("workers", ["allow", "block"])
def test_a_return_visit_is_as_quick_on_a_slow_connection(browser, workers):
    with Site(clock=None, quiet=True) as site:
        line = Line(site.start("web").port)
        context = browser.new_context(base_url=line.url, service_workers=workers, **PHONE)
        context.add_init_script(WATCH)
        (page := context.new_page()).goto("/")
        new_game(page)
        stocked(page)
        press(page, "LDRDLD")
        saved(page)
        page.wait_for_function(f"() => navigator.serviceWorker.controller || '{workers}' == 'block'")
        times = {0: [], LATENCY: []}
        for line.delay in [0, LATENCY, LATENCY, 0] * 8:
            page.goto("about:blank")
            page.goto("/play/classic/")
            times[line.delay].append(page.wait_for_function("() => window.playable").json_value())
            page.wait_for_timeout(400)
        context.close()
    near, far = median(times[0]), median(times[LATENCY])
    print(f"\nWorker {workers}ed: playable in {near:.0f} ms, and {far:.0f} ms at 300 ms: {far / near:.2f} times")
    assert (far <= 1.2 * near) == (workers == "allow")
