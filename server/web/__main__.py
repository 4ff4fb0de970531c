"""One web process, as `serve` runs it: python -m server.web HOST PORT. Processes share the port by SO_REUSEPORT."""

import asyncio
import os
import resource
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import uvloop
from django.conf import settings
from django.utils.module_loading import import_string
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server.embed import Server

_BACKLOG = 2048
_CONNECTIONS = 50_000  # Granian's "backpressure" counts idle and stalled connections too.
_HEADER_BYTES = 128 * 1024  # Other sites on the same host add their cookies to ours.
_UNSENT_BYTES = 128 * 1024
_STOP_SECONDS = 3


async def main(host: str, port: int) -> None:
    server = Server(
        import_string(settings.ASGI_APPLICATION),
        address=host,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        backlog=_BACKLOG,
        backpressure=_CONNECTIONS,
        # This timeout also ends a connection that is idle between requests.
        http1_settings=HTTP1Settings(header_read_timeout=settings.CLIENT_TIMEOUT * 1000, max_buffer_size=_HEADER_BYTES),
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {}, "loggers": {}},  # Its lines then go to our handler, which masks secrets.
    )
    serving, stopping = asyncio.create_task(server.serve()), asyncio.Event()
    serving.add_done_callback(lambda _: stopping.set())
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    if sys.platform == "linux":
        _allow_many_connections()
        while not (stopping.is_set() or _limit_unread_answers()):
            await asyncio.sleep(0.005)
    await stopping.wait()
    server.stop()  # type: ignore[no-untyped-call]
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.shield(serving), _STOP_SECONDS)
    os._exit(0)  # A normal exit would wait for any thread that hangs on the database.


def _allow_many_connections() -> None:
    """Each is an open file, and the usual allowance is 1,024."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _limit_unread_answers() -> bool:
    """Set options on the listening socket, which its connections inherit. False if it is not open yet.

    Granian has no timeout for writing and takes no socket from us, so we look among this process's open files.
    """
    # `fromfd` leaves its copy of any other file open, and with it any lock on that file.
    for file in filter(Path.is_socket, Path("/proc/self/fd").iterdir()):
        with suppress(OSError), socket.fromfd(int(file.name), socket.AF_INET, socket.SOCK_STREAM) as candidate:
            if candidate.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN):
                candidate.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, settings.CLIENT_TIMEOUT * 1000)
                # Otherwise the kernel takes megabytes of a download that nobody reads.
                candidate.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)
                return True
    return False


if __name__ == "__main__":
    uvloop.run(main(sys.argv[1], int(sys.argv[2])))
