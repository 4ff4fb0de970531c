"""Which requests wait for which, and what the pacer is told of them."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.sync import ThreadSensitiveContext, sync_to_async

from play.sync.batches import FINISHES_RUN, IN_ROOM, STARTS_RUN
from server.web import pools
from server.web.pacer import Pacer
from server.web.pacing import Pacing
from server.web.pools import Pool
from server.web.reading import with_whole_body
from server.web.streams import OneThread


def run(coroutine):
    """On a thread of its own, since Playwright may keep a loop in this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(coroutine, 60)).result()


async def ask(application, path, leaving=None, query=b""):
    """The answer's headers, if any. The client disconnects once the coroutine function `leaving` returns."""
    scope = {"type": "http", "http_version": "1.1", "method": "POST", "path": path, "query_string": query}
    unread, sent = [{"type": "http.request", "body": b"", "more_body": False}], asyncio.Queue()

    async def receive():
        if unread:
            return unread.pop()
        await (leaving or asyncio.Event().wait)()
        return {"type": "http.disconnect"}

    await with_whole_body(application)(scope | {"headers": []}, receive, sent.put)
    return None if sent.empty() else dict(sent.get_nowait()["headers"])


class Views:
    """A WSGI application that holds every path with "slow" in it until it is released."""

    def __init__(self):
        self.served, self.release, self.marks = [], threading.Event(), {}

    def __call__(self, environ, start_response):
        if "slow" in environ["PATH_INFO"]:
            self.release.wait(30)
        self.served.append(environ["PATH_INFO"])
        environ.update(self.marks)
        start_response("200 OK", [])
        return [b""]


@pytest.fixture
def views():
    return Views()


@pytest.fixture
def site(views, monkeypatch):
    """The real routes, with one thread in each pool."""
    from config import asgi

    pacing = Pacing(views)
    monkeypatch.setattr(asgi, "_pages", Pool(pacing.page, 1))
    monkeypatch.setattr(asgi, "_moves", pacing.counting_arrivals(Pool(pacing.batch, 1)))
    return asgi._route


def test_a_page_passes_the_moves_that_wait(site, views):
    async def moves_then_a_page():
        moves = [asyncio.create_task(ask(site, f"/games/{name}/moves/")) for name in ("slow", "next")]
        await asyncio.create_task(ask(site, "/rankings/"))
        views.release.set()
        await asyncio.gather(*moves)

    run(moves_then_a_page())
    assert views.served == ["/rankings/", "/games/slow/moves/", "/games/next/moves/"]


def test_the_proxys_probe_is_answered_while_every_thread_is_busy(site, views):
    async def probe_behind_a_slow_page():
        slow = asyncio.create_task(ask(site, "/slow/"))
        await asyncio.create_task(ask(site, "/healthz", query=b"live"))
        views.release.set()
        await slow

    run(probe_behind_a_slow_page())
    assert views.served == ["/slow/"]


def test_only_moves_are_told_a_pace(site):
    assert run(ask(site, "/games/1/moves/")) == {b"twofold-pace": b"0"}
    assert run(ask(site, "/rankings/")) == {}


@pytest.mark.parametrize(("marks", "counted"), [({}, True), ({STARTS_RUN: True}, False), ({FINISHES_RUN: True}, False)])
def test_a_start_or_a_finish_does_not_count_as_a_batch(site, views, monkeypatch, marks, counted):
    views.marks, noted = marks, []
    monkeypatch.setattr(Pacer, "note", lambda _, now, cost, is_batch, queued: noted.append(is_batch))
    run(ask(site, "/games/1/moves/"))
    assert noted == [counted]


def test_a_finished_run_is_no_longer_in_play(site, views, monkeypatch):
    views.marks, forgotten = {FINISHES_RUN: True}, []
    monkeypatch.setattr(Pacer, "forget", lambda _, run: forgotten.append(run))
    run(ask(site, "/games/1/moves/"))
    assert forgotten == ["/games/1/moves/"]


def test_a_request_is_dropped_if_its_client_tired_of_the_queue(site, views, monkeypatch):
    monkeypatch.setattr(pools, "_STALE_SECONDS", 0)

    async def leave_the_queue():
        slow = asyncio.create_task(ask(site, "/slow/"))
        await asyncio.create_task(ask(site, "/left/", leaving=lambda: asyncio.sleep(0)))
        views.release.set()
        await asyncio.gather(slow, ask(site, "/last/"))

    run(leave_the_queue())
    assert views.served == ["/slow/", "/last/"]


def test_the_last_moves_of_a_page_that_has_closed_are_served(site, views):
    run(ask(site, "/games/1/moves/", leaving=lambda: asyncio.sleep(0)))
    assert views.served == ["/games/1/moves/"]


def test_a_request_that_was_given_up_before_its_turn_is_never_served(site, views):
    async def give_up_on_one():
        slow, given_up = (asyncio.create_task(ask(site, path)) for path in ("/slow/", "/given-up/"))
        await asyncio.sleep(0)
        given_up.cancel()
        await asyncio.wait([given_up])
        views.release.set()
        await asyncio.gather(slow, ask(site, "/later/"))

    run(give_up_on_one())
    assert views.served == ["/slow/", "/later/"]


def test_a_query_need_not_be_ascii(site, views):
    run(ask(site, "/rankings/", query="name=é".encode()))
    assert views.served == ["/rankings/"]


def test_streams_that_are_open_together_share_a_thread():
    threads = set()

    async def handler(scope, receive, send):
        async with ThreadSensitiveContext():  # As Django's does.
            threads.add(await sync_to_async(threading.current_thread)())
            await send({"headers": []})

    async def open_five():
        streams = OneThread(handler)
        await asyncio.gather(*(ask(streams, "/events/") for _ in range(5)))

    run(open_five())
    assert len(threads) == 1


@pytest.mark.parametrize(("in_room", "pace"), [(False, b"3000"), (True, b"500")])
def test_a_rooms_run_is_never_asked_to_wait_over_half_a_second(site, views, monkeypatch, in_room, pace):
    monkeypatch.setattr(Pacer, "milliseconds", lambda _: 3000)
    views.marks = {IN_ROOM: in_room}
    assert run(ask(site, "/games/1/moves/"))[b"twofold-pace"] == pace
