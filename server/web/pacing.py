"""Measure what requests cost, and put the pace on every answer to a batch of moves."""

import time
from datetime import timedelta
from threading import Lock

from django.utils import timezone

from play.sync.batches import FINISHES_RUN, IN_ROOM, RECEIVED_AT, STARTS_RUN
from server.web.interfaces import ASGIApp, Environ, Receive, Scope, Send, WSGIApp
from server.web.pacer import Pacer
from server.web.pools import Answer, answer_of

HEADER = "Twofold-Pace"
_LONGEST_IN_ROOM = 500  # Milliseconds. Others are watching these moves.


class Pacing:
    """`page` and `batch` run the application, each on a pool of its own."""

    def __init__(self, application: WSGIApp) -> None:
        self._application = application
        self._meter, self._pacer, self._lock = _Meter(), Pacer(), Lock()

    def counting_arrivals(self, pool: ASGIApp) -> ASGIApp:
        """Count a run as in play before its batch joins the pool's queue."""

        async def count(scope: Scope, receive: Receive, send: Send) -> None:
            with self._lock:
                self._pacer.expect(now := time.monotonic(), scope["path"])
            await pool(scope | {"arrived_at": now}, receive, send)

        return count

    def page(self, environ: Environ) -> Answer:
        answer, cost = self._measure(environ)
        with self._lock:
            self._pacer.note(time.monotonic(), cost, is_batch=False)
        return answer

    def batch(self, environ: Environ) -> Answer:
        """No pace holds back a run's start or its finish, so they count as pages. The view says which they are."""
        scope = environ["asgi.scope"]
        queued = time.monotonic() - scope["arrived_at"]
        environ[RECEIVED_AT] = timezone.now() - timedelta(seconds=queued)
        answer, cost = self._measure(environ)
        plays_on = answer.status == 200 and not environ.get(FINISHES_RUN)
        with self._lock:
            self._pacer.note(time.monotonic(), cost, plays_on and not environ.get(STARTS_RUN), queued)
            if not plays_on:
                self._pacer.forget(scope["path"])
            pace = self._pacer.milliseconds()
        pace = min(pace, _LONGEST_IN_ROOM) if environ.get(IN_ROOM) else pace
        return answer._replace(headers=[*answer.headers, (HEADER, str(pace))])

    def _measure(self, environ: Environ) -> tuple[Answer, float]:
        before = self._meter.read(joining=1)
        try:
            answer = answer_of(self._application, environ)
        finally:
            after = self._meter.read(joining=-1)
        return answer, after - before


class _Meter:
    """A clock that runs slower the more requests are being served, so that they share the time equally."""

    def __init__(self) -> None:
        self._lock, self._running, self._reading, self._read_at = Lock(), 0, 0.0, 0.0

    def read(self, joining: int) -> float:
        with self._lock:
            now = time.monotonic()
            if self._running:
                self._reading += (now - self._read_at) / self._running
            self._running, self._read_at = self._running + joining, now
            return self._reading
