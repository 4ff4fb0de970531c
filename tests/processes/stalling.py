"""Clients that stop half way: in a request's headers, in its body, or in reading an answer."""

import socket
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse
from typing import NamedTuple

from tests.processes.visitor import Visitor

UPLOADS, DOWNLOADS = 100, 20
DOWNLOADS_EACH = 10  # The rate limit.
KILOBYTES = 8000  # More than the buffers of a proxy and of two loopback connections can swallow.
_TOKEN = "a" * 32
_HALF_A_MOVE = (
    "POST /play/classic/new/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/x-www-form-urlencoded\r\n"
    f"Cookie: csrftoken={_TOKEN}\r\nX-CSRFToken: {_TOKEN}\r\nContent-Length: 24\r\n\r\nconfirmed=1&"
)


class Stalled(NamedTuple):
    uploads: list
    downloads: list
    mute: list


def hoarders(site, rounds=1):
    """The sessions of enough guests with a large download each."""
    guests = [Visitor(site) for _ in range(rounds * DOWNLOADS // DOWNLOADS_EACH)]
    for guest in guests:
        guest.play_out("sprint")
    site.inside("pad_out", KILOBYTES)
    return [guest.cookies["sessionid"] for guest in guests]


def _send(stack, port, text):
    connection = stack.enter_context(socket.socket())
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(60)
    connection.connect(("127.0.0.1", port))
    connection.sendall(text.encode())
    return connection


def answer_on(connection):
    """Read as far as the end of the headers."""
    (answer := HTTPResponse(connection)).begin()
    return answer


@contextmanager
def stalling(port, sessions):
    """Takes the sessions that it uses up from the list."""
    download = "GET /settings/data.json HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: sessionid={}\r\n\r\n"
    used = [sessions.pop() for _ in range(DOWNLOADS // DOWNLOADS_EACH)]
    with ExitStack() as stack:
        asked = (_send(stack, port, download.format(session)) for session in used * DOWNLOADS_EACH)
        downloads = [stack.enter_context(answer_on(connection)) for connection in asked]
        assert {answer.status for answer in downloads} == {200}
        uploads = [_send(stack, port, _HALF_A_MOVE) for _ in range(UPLOADS)]
        yield Stalled(uploads, downloads, [_send(stack, port, text) for text in ("", "GET / HTTP/1.1\r\nHo")])
