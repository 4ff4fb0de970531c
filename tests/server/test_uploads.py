"""Reading the large body of an import."""

import asyncio

import pytest

from server.web import reading
from tests.server.test_web import run

CHUNK = b"x" * 100_000


async def upload(application, path, chunks, content_type=b"multipart/form-data", pause=0.0):
    """The answer's status. The client leaves once it has sent its chunks."""
    headers = [(b"content-length", b"%d" % (chunks * len(CHUNK))), (b"content-type", content_type)]
    scope = {"type": "http", "http_version": "1.1", "method": "POST", "path": path, "query_string": b""}
    unread = [{"type": "http.request", "body": CHUNK, "more_body": bool(left)} for left in range(chunks)]
    sent = asyncio.Queue()

    async def receive():
        await asyncio.sleep(pause)
        return unread.pop() if unread else {"type": "http.disconnect"}

    await application(scope | {"headers": headers}, receive, sent.put)
    return sent.get_nowait()["status"]


async def answer_with_length(scope, receive, send):
    await send({"status": len((await receive())["body"])})


@pytest.fixture
def site():
    return reading.with_whole_body(answer_with_length)


@pytest.mark.parametrize(
    ("path", "content_type", "passed_on"),
    [
        ("/import/", b"multipart/form-data; boundary=x", 200_000),
        ("/api/v1/imports/", b"application/x-www-form-urlencoded", 200_000),
        ("/import/", b"application/x-www-form-urlencoded", 0),
        ("/settings/", b"multipart/form-data; boundary=x", 0),
    ],
)
def test_only_an_import_may_have_a_large_body(site, path, content_type, passed_on):
    assert run(upload(site, path, 2, content_type)) == passed_on


def test_uploads_that_together_take_too_much_memory_are_refused(site, monkeypatch):
    async def two_at_once():
        return await asyncio.gather(upload(site, "/import/", 3), upload(site, "/import/", 3))

    monkeypatch.setattr(reading, "_MOST_UPLOADED_BYTES", 350_000)
    assert sorted(run(two_at_once())) == [503, 300_000]
    assert run(upload(site, "/import/", 3)) == 300_000


@pytest.mark.slow
def test_an_upload_that_keeps_coming_may_outlast_the_timeout(site, settings):
    settings.CLIENT_TIMEOUT = 0.5
    assert run(upload(site, "/import/", 30, pause=0.02)) == 3_000_000
