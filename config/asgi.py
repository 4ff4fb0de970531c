"""What a web process serves: which threads answer which request. The parts are in server/web/."""

import re
from typing import cast

from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import connection

from config import wsgi  # It sets Django up, so it comes before whatever imports a model.
from server.http.request_checks import is_import
from server.web.interfaces import ASGIApp, Receive, Scope, Send
from server.web.pacing import Pacing
from server.web.pools import Answer, Pool
from server.web.reading import with_whole_body
from server.web.room_streams import RoomStreams, noting_listeners
from server.web.streams import OneThread

# Add the path of any view that streams a download. A pool would collect its whole answer first.
_STREAMED = re.compile(r"/settings/data\.json|/admin/csv/.+")
_ROOM_EVENTS = re.compile(r"/r/[^/]+/events/")

_pacing, _django = Pacing(wsgi.application), cast(ASGIApp, ASGIHandler())
_pages = Pool(noting_listeners(_pacing.page), settings.WEB_THREADS)
_room_streams = RoomStreams(_pages)
_moves = _pacing.counting_arrivals(Pool(_pacing.batch, settings.WEB_THREADS))
_imports = Pool(_pacing.page, 1)  # Each may take seconds and much memory, so they take turns.
_streams = OneThread(_django)
_files = OneThread(_django)  # They need no database, so the page that tells of its outage has its styles.


async def _route(scope: Scope, receive: Receive, send: Send) -> None:
    path, only_reads = scope["path"], scope["method"] in {"GET", "HEAD"}
    if path == "/healthz" and scope["query_string"] == b"live":  # On no thread, so a busy process still passes.
        await Answer(200, [("Content-Type", "text/plain")], b"ok\n").send_to(send)
    elif only_reads and path.startswith(settings.STATIC_URL):
        await _files(scope, receive, send)
    elif only_reads and _STREAMED.fullmatch(path):
        await _streams(scope, receive, send)
    elif only_reads and _ROOM_EVENTS.fullmatch(path):
        await _room_streams(scope, receive, send)
    elif path.endswith("/moves/"):
        await _moves(scope, receive, send)
    elif scope["method"] == "POST" and is_import(path):
        await _imports(scope, receive, send)
    else:
        await _pages(scope, receive, send)


def _with_deadline(routes: ASGIApp) -> ASGIApp:
    if connection.vendor != "postgresql":
        return routes
    from server.web.deadline import Deadline  # It loads the driver, which a site on SQLite does without.

    return Deadline(routes)


application = with_whole_body(_with_deadline(_route))
if settings.METRICS_TOKEN:
    from server.metrics.machine import with_metrics

    application = with_metrics(application)
