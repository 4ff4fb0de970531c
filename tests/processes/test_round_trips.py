"""What a batch of moves asks of PostgreSQL and Redis, counted on the wire."""

import socket
import socketserver
from contextlib import contextmanager, suppress
from select import select
from statistics import median
from threading import Thread

import pytest
import redis

from tests.processes.sites import Site
from tests.processes.visitor import Visitor

SOCKET = ".s.PGSQL.5432"


class Relay(socketserver.BaseRequestHandler):
    """Counts a round trip each time that PostgreSQL answers what the site has sent."""

    def handle(self):
        with socket.socket(socket.AF_UNIX) as database, suppress(OSError):
            database.connect(self.server.target)
            other, last = {database: self.request, self.request: database}, database
            while data := (speaker := select(list(other), [], [])[0][0]).recv(1 << 16):
                self.server.round_trips += speaker is database and last is not database
                other[last := speaker].sendall(data)


@contextmanager
def relayed(site):
    with socketserver.ThreadingUnixStreamServer(str(site.folder / SOCKET), Relay) as relay:
        relay.daemon_threads, relay.round_trips, relay.target = True, 0, str(site.postgres.folder / SOCKET)
        site.environment["DATABASE_URL"] = f"postgres://postgres@/twofold?host={site.folder}"
        Thread(target=relay.serve_forever, daemon=True).start()
        yield relay
        relay.shutdown()


@pytest.fixture(scope="module")
def counted():
    with Site("hosted") as site, relayed(site) as relay:
        yield site.start("web"), relay


def redis_commands(site):
    with redis.from_url(site.redis.url) as client:
        return client.info()["total_commands_processed"]


@pytest.mark.parametrize(("who", "most"), [("guest", 4), ("member", 5)])
def test_a_typical_batch_makes_few_round_trips_to_postgresql(counted, who, most):
    site, relay = counted
    visitor = Visitor(site).sign_up("ada") if who == "member" else Visitor(site)
    game, counts = visitor.play(visitor.new_game("relaxed"), 100), []
    for _ in range(25):
        before = relay.round_trips
        visitor.play(game, 5)
        counts.append(relay.round_trips - before)
    # Not the most: a trophy takes more, and so does the one time that a connection prepares a query.
    assert 0 < median(counts) <= most, counts


def test_a_batch_asks_nothing_of_redis(counted):
    site, _ = counted
    game = (visitor := Visitor(site)).new_game("relaxed")
    first, second = redis_commands(site), redis_commands(site)
    visitor.play(visitor.play(game, 20), 20)
    assert redis_commands(site) - second == second - first  # Counting takes commands of its own.
