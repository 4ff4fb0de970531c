"""/metrics: the requests that this machine has served, and the pace that it asked for.

Each web process counts in a file of its own, in a folder that lasts as long as `serve`. A scrape adds up the files,
those of dead processes too, so no count falls when a process is restarted. A gauge would go stale, so there is none.
"""

import asyncio
import re
import time

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from prometheus_client import CollectorRegistry, Counter, Histogram
from prometheus_client.multiprocess import MultiProcessCollector

from server.metrics import scraping
from server.web import pacing
from server.web.interfaces import ASGIApp, Message, Receive, Scope, Send
from server.web.pools import Answer, environ_of

_KINDS = {
    "static": re.compile(rf"{settings.STATIC_URL}.*"),
    "moves": re.compile(r".*/moves/"),
    "api": re.compile(r"/api/v1/.*"),
    "probe": re.compile(r"/(healthz|metrics/site)/?"),
}
_PACE_HEADER = pacing.HEADER.lower().encode()

_requests = Counter("twofold_requests", "Requests answered.", ["kind", "status"])
_seconds = Histogram(
    "twofold_request_seconds",
    "From a request's headers to the start of its answer, with the wait for a thread.",
    ["kind"],
    buckets=[0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10],
)
_pace = Histogram(
    "twofold_pace_seconds",
    "How long a page was asked to wait before its next batch of moves.",
    buckets=[0, 0.25, 0.5, 1, 2, 3, 4, 6, 10],
)


def with_metrics(application: ASGIApp) -> ASGIApp:
    """A scrape waits for no other request and needs no database, so it is answered when the site is in trouble."""

    async def measure(scope: Scope, receive: Receive, send: Send) -> None:
        began = time.monotonic()

        async def count_and_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                _count(_kind_of(scope["path"]), message, time.monotonic() - began)
            await send(message)

        if scope["path"].rstrip("/") == "/metrics":
            await (await asyncio.to_thread(_scrape, scope)).send_to(send)
        else:
            await application(scope, receive, count_and_send)

    return measure


def _kind_of(path: str) -> str:
    return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(path)), "page")


def _count(kind: str, start: Message, seconds: float) -> None:
    _requests.labels(kind, start["status"]).inc()
    _seconds.labels(kind).observe(seconds)
    if milliseconds := dict(start["headers"]).get(_PACE_HEADER):
        _pace.observe(int(milliseconds) / 1000)


def _scrape(scope: Scope) -> Answer:
    MultiProcessCollector(registry := CollectorRegistry())  # type: ignore[no-untyped-call]
    request = WSGIRequest(environ_of(scope | {"query_string": b""}) | {"CONTENT_TYPE": ""})
    response = scraping.answer(request, registry)
    return Answer(response.status_code, list(response.items()), response.content)
