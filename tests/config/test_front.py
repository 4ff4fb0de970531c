"""What the front tells the application about its queue."""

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


def test_a_request_learns_how_long_it_waited_and_how_many_wait_behind_it(settings):
    settings.WEB_THREADS = 1
    seen, arrived, release = [], [], threading.Event()

    def application(environ, start_response):
        seen.append((environ["twofold.waited"], environ["twofold.waiting"]))
        release.wait(30)
        start_response("200 OK", [])
        return [b""]

    async def three_requests():
        front = Front(application, ("127.0.0.1", 0))

        async def handle(request):
            arrived.append(request)
            if len(arrived) == 3:
                asyncio.get_running_loop().call_later(0.2, release.set)
            return await front.handle(request)

        async with TestClient(RawTestServer(handle)) as client:
            await asyncio.gather(*(client.get("/") for _ in range(3)))

    run(three_requests())
    assert [(waited > 0.19, waiting) for waited, waiting in seen[1:]] == [(True, 1), (True, 0)]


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
