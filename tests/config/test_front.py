"""The order in which the front serves what waits."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from aiohttp.test_utils import RawTestServer, TestClient

from config.web.front import Front
from config.web.lanes import GivenUp, Lane


def run(coroutine):
    """On a thread of its own, since Playwright may keep a loop in this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result(60)


def test_a_page_or_a_finish_passes_the_moves_that_wait_and_only_moves_are_told_a_pace(settings):
    settings.WEB_THREADS = 1
    paths = ["/first/", "/games/1/moves/", "/games/2/moves/", "/rankings/", "/games/3/moves/"]
    served, release = [], threading.Event()

    def application(environ, start_response):
        served.append(environ["PATH_INFO"])
        release.wait(30)
        start_response("200 OK", [])
        return [b""]

    async def one_after_another():
        front, arrived = Front(application, ("127.0.0.1", 0)), asyncio.Semaphore(0)

        async def handle(request):
            arrived.release()
            return await front.handle(request)

        async with TestClient(RawTestServer(handle)) as client:
            asked = []
            for path in paths:
                asked.append(asyncio.ensure_future(client.post(path, data={"finish": int("3" in path)})))
                await arrived.acquire()
            release.set()
            return ["Twofold-Pace" in answer.headers for answer in await asyncio.gather(*asked)]

    assert run(one_after_another()) == [False, True, True, False, True]
    assert served == ["/first/", "/rankings/", "/games/3/moves/", "/games/1/moves/", "/games/2/moves/"]


def test_a_request_is_dropped_if_its_client_tired_of_the_queue(settings, monkeypatch):
    monkeypatch.setattr("config.web.front._STALE_SECONDS", 0)
    settings.WEB_THREADS = 1
    served, release = [], threading.Event()

    def application(environ, start_response):
        served.append(environ["PATH_INFO"])
        release.wait(30)
        start_response("200 OK", [])
        return [b""]

    async def leave_the_queue():
        front, arrived = Front(application, ("127.0.0.1", 0)), asyncio.Queue()

        async def handle(request):
            arrived.put_nowait(request)
            return await asyncio.shield(front.handle(request))  # The test server would cancel it, and ours does not.

        async with TestClient(RawTestServer(handle)) as client:
            first = asyncio.ensure_future(client.get("/first/"))
            await arrived.get()
            leaving = asyncio.ensure_future(client.get("/left/"))
            request = await arrived.get()
            leaving.cancel()
            while request.transport:
                await asyncio.sleep(0.01)
            release.set()
            await asyncio.gather(first, client.get("/last/"))

    run(leave_the_queue())
    assert served == ["/first/", "/last/"]


def test_a_job_that_was_given_up_before_its_turn_is_never_done():
    done, release = [], threading.Event()

    async def give_up_on_two():
        lane = Lane("test", 1)
        jobs = [asyncio.create_task(lane.run(job)) for job in (release.wait, lambda: done.append("given up"))]
        await asyncio.sleep(0)
        lane.give_up()
        release.set()
        await lane.run(lambda: done.append("asked later"))
        return await asyncio.gather(*jobs, return_exceptions=True)

    assert [type(outcome) for outcome in run(give_up_on_two())] == [GivenUp, GivenUp]
    assert done == ["asked later"]
