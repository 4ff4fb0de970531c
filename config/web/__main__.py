"""One web process, as `serve` runs it: python -m config.web HOST PORT."""

import asyncio
import resource
import signal
import socket
import sys

import uvloop
from aiohttp import web
from aiohttp.log import server_logger
from django.conf import settings

from config import logs

_BACKLOG = 2048
_UNSENT_BYTES = 128 * 1024
_LONGEST_HEADER = 64 * 1024  # Other sites on the same host add their cookies to ours.
_LINGER_SECONDS = 2  # For a refused client to read the answer while it is still sending.
_STOP_SECONDS = 3
# REST framework loads each of these if it can, for features that the site does not use. Together they take 15 MB.
_UNWANTED = ["django.contrib.postgres", "pygments", "requests"]


def listen(host: str, port: int) -> socket.socket:
    """Each process has a socket of its own on the port, and the kernel shares connections evenly between them."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, reuse_port=True, dualstack_ipv6=host == "::")
    if sys.platform == "linux":  # Connections inherit these.
        # Only the kernel sees a client that takes nothing of an answer which it has already been handed.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, settings.CLIENT_TIMEOUT * 1000)
        # Unbounded, it would have us make megabytes of a download that nobody reads.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)
        # Each connection is an open file, and the usual allowance is 1,024.
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    return listener


async def serve(listener: socket.socket, server: web.Server) -> None:
    runner = web.ServerRunner(server, shutdown_timeout=_STOP_SECONDS)
    await runner.setup()
    await web.SockSite(runner, listener, backlog=_BACKLOG).start()
    stopped = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    await stopped.wait()
    await runner.cleanup()


async def main(host: str, port: int) -> None:
    listener = listen(host, port)  # First, so that connections wait while Django loads, and are not refused.

    sys.modules.update(dict.fromkeys(_UNWANTED))  # type: ignore[arg-type]
    from config.wsgi import application  # isort: skip
    from config.web.front import Front

    server_logger.addFilter(logs.without_traceback_if_garbled)
    server = web.Server(
        Front(application, (host, port)).handle,
        access_log=None,
        auto_decompress=False,
        keepalive_timeout=settings.CLIENT_TIMEOUT,
        lingering_time=_LINGER_SECONDS,
        max_field_size=_LONGEST_HEADER,
        max_line_size=_LONGEST_HEADER,
    )
    await serve(listener, server)


if __name__ == "__main__":
    uvloop.run(main(sys.argv[1], int(sys.argv[2])))
