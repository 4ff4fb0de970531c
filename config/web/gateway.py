"""Between aiohttp and a WSGI application: the request as an environ, and the answer a piece at a time."""

import sys
import time
from collections.abc import Callable, Iterable
from io import BytesIO
from typing import Any
from urllib.parse import unquote_to_bytes

from aiohttp import web
from django.db import close_old_connections

Environ = dict[str, Any]
Application = Callable[[Environ, Any], Iterable[bytes]]

_PIECE_BYTES = 64 * 1024
_PIECE_SECONDS = 0.01
_UNPREFIXED = {"HTTP_CONTENT_LENGTH": "CONTENT_LENGTH", "HTTP_CONTENT_TYPE": "CONTENT_TYPE"}


def site_environ(host: str, port: int) -> Environ:
    """What is the same in every request."""
    return {
        "SCRIPT_NAME": "",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "wsgi.errors": sys.stderr,
        "wsgi.multiprocess": True,
        "wsgi.multithread": True,
        "wsgi.run_once": False,
        "wsgi.url_scheme": "http",
        "wsgi.version": (1, 0),
    }


def request_environ(request: web.BaseRequest) -> Environ:
    return {
        **_headers(request),
        "REQUEST_METHOD": request.method,
        "PATH_INFO": unquote_to_bytes(_as_sent(request.rel_url.raw_path)).decode("latin-1"),
        "QUERY_STRING": _as_sent(request.rel_url.raw_query_string).decode("latin-1"),
        "REMOTE_ADDR": request.remote or "",
        "SERVER_PROTOCOL": f"HTTP/{request.version.major}.{request.version.minor}",
        "wsgi.input": BytesIO(),
    }


def _as_sent(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _headers(request: web.BaseRequest) -> Environ:
    headers: Environ = {}
    for name, value in request.raw_headers:
        if b"_" in name:  # A client's X_Forwarded_For would get the same key as the proxy's X-Forwarded-For.
            continue
        key = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
        key, text = _UNPREFIXED.get(key, key), value.decode("latin-1")
        if key in headers:
            text = headers[key] + ("; " if key == "HTTP_COOKIE" else ",") + text
        headers[key] = text
    return headers


class Reply:
    """An application's answer. All its methods block, and each may be called on a different thread."""

    status: int
    headers: list[tuple[str, str]]

    def __init__(self, application: Application, environ: Environ) -> None:
        self._body = application(environ, self._start)
        self._chunks = iter(self._body)
        self.is_closed = False
        self.first_piece = self.next_piece()

    def _start(self, status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> None:
        self.status, self.headers = int(status[:3]), [*headers, ("Server", "Twofold")]

    def next_piece(self) -> bytes:
        if isinstance(self._body, list):
            self.is_closed = True
            return b"".join(self._body)
        try:
            return self._gather()
        finally:
            close_old_connections()  # The client may take any time over this piece, so a pooled one goes back.

    def _gather(self) -> bytes:
        piece, until = bytearray(), time.monotonic() + _PIECE_SECONDS
        for chunk in self._chunks:
            piece += chunk
            if len(piece) >= _PIECE_BYTES or time.monotonic() >= until:
                return bytes(piece)
        self.close()
        return bytes(piece)

    def close(self) -> None:
        self.is_closed = True
        if close := getattr(self._body, "close", None):
            close()
