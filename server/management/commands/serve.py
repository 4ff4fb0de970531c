import errno
import logging
import os
import signal
import socket
import sys
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection, HTTPException
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from server.backups import restoring
from server.management import failures
from server.processes import locks, roles, shared_key, startup, supervisor

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Migrate, prepare static files, and run the web server, the workers and beat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", default=8000, type=int, help="the port (default: %(default)s)")
        parser.add_argument("--only", nargs="+", choices=roles.NAMES, default=roles.NAMES, help="run just these")

    def handle(self, *args: Any, host: str, port: int, only: list[str], **options: Any) -> None:
        _on_stop_signals(signal.default_int_handler)
        with suppress(KeyboardInterrupt), ExitStack() as held:
            with failures.explained("start"):
                held.enter_context(locks.serving())
                restoring.require_finished()
                if "web" in only:
                    port, host = _check_port(host, port)
                    held.enter_context(_reserve(host, port))
                startup.migrate()
                if settings.SHARES_KEY:
                    shared_key.adopt(serves_web="web" in only)
                if "web" in only:
                    startup.collect_static()
                environment = _environment(host)
                if settings.METRICS_TOKEN and "web" in only:
                    environment["PROMETHEUS_MULTIPROC_DIR"] = held.enter_context(_metrics_folder())
            _log_set_up(only)
            children = [child for child in roles.children(host, port) if child.name in only]
            self._run(children, environment, (host, port) if "web" in only else None)
        self.stdout.write("Twofold has stopped.")

    def _run(self, children: list[supervisor.Child], env: dict[str, str], awaited: tuple[str, int] | None) -> None:
        # Not an exception: Python would swallow one that was raised while it started a child.
        stop_signals: list[int] = []
        _on_stop_signals(lambda number, frame: stop_signals.append(number))
        try:
            while not stop_signals:
                for child in children:
                    child.keep_running(env)
                if awaited and _is_healthy(*awaited):
                    self._announce(*awaited)
                    awaited = None
                time.sleep(0.2)
        finally:
            supervisor.stop(children)

    def _announce(self, host: str, port: int) -> None:
        self.stdout.write(f"Twofold is running at http://{_bracketed(_EVERY_ADDRESS.get(host, host))}:{port}/")
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}. Press Ctrl+C to stop.")
        self.stdout.flush()


def _on_stop_signals(handler: Any) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handler)


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def _check_port(host: str, port: int) -> tuple[int, str]:
    """Check that the port is free. With SO_REUSEPORT, web processes would silently share it with another site."""
    try:
        with socket.create_server((host, port), family=_family(host)) as probe:
            return probe.getsockname()[1], probe.getsockname()[0]
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None


def _reserve(host: str, port: int) -> socket.socket:
    """Hold the port until our web processes listen, so that another `serve` finds it in use."""
    reservation = socket.socket(_family(host))
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
    with suppress(OSError):  # Another program's closed connections may linger there, which the web processes allow.
        reservation.bind((host, port))
    return reservation


def _is_healthy(host: str, port: int) -> bool:
    probe = HTTPConnection(_EVERY_ADDRESS.get(host, host), port, timeout=2)
    try:
        probe.request("GET", "/healthz")
        return probe.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        probe.close()


def _metrics_folder() -> TemporaryDirectory[str]:
    """In memory, since a process that writes to a mapped file on a full disk is killed."""
    return TemporaryDirectory(prefix="twofold-metrics-", dir="/dev/shm" if sys.platform == "linux" else None)


def _log_set_up(names: list[str]) -> None:
    database = "SQLite" if "sqlite" in settings.DATABASES["default"]["ENGINE"] else "PostgreSQL"
    broker = "Redis" if settings.REDIS_URL else "the embedded broker"
    logger.info("Starting %s on %s and %s", ", ".join(names), database, broker)


def _environment(host: str) -> dict[str, str]:
    environment = {**os.environ, "TWOFOLD_DATA_DIR": str(settings.DATA_DIR), "PYTHONUNBUFFERED": "1"}
    environment["CELERY_SKIP_CHECKS"] = "1"  # This command has run them.
    # Python's threads run one at a time, so a heap for each would only hold more memory.
    environment.setdefault("MALLOC_ARENA_MAX", "1")
    # Celery warns at length about root because of pickled tasks. Ours are JSON.
    environment.setdefault("PYTHONWARNINGS", "ignore:You're running the worker with superuser")
    if not (settings.SITE_URL or environment.get("ALLOWED_HOSTS")):
        # With no address stated, a site opened to the network answers to whatever name reaches it.
        environment["ALLOWED_HOSTS"] = "*" if host in _EVERY_ADDRESS else _bracketed(host)
    return environment
