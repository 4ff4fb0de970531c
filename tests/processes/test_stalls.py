"""Clients that stall hold nobody up. tests/benchmarks/test_stalls.py times it."""

import json
import resource
import select
import socket
import time
from contextlib import ExitStack, contextmanager
from http.client import IncompleteRead

import psutil
import pytest

from tests.processes.sites import Site
from tests.processes.stalling import KILOBYTES, answer_on, hoarders, stalling
from tests.processes.visitor import Visitor
from tests.services import caddy, wait_until

NEVER = 3600


@pytest.fixture(scope="module")
def site():
    with Site(CLIENT_TIMEOUT=str(NEVER)) as site:
        site.start("web")
        site.sessions = hoarders(site, rounds=3)
        yield site


@pytest.fixture(scope="module")
def impatient_site():
    with Site(CLIENT_TIMEOUT="3") as site:
        site.start("web")
        site.sessions = hoarders(site, rounds=2)
        yield site


@contextmanager
def way_in(site, way):
    """What clients connect to, and its process."""
    if way == "directly":
        yield site, site.role("web")
    else:
        with caddy(site.folder / "caddy", site.port, int(site.environment["CLIENT_TIMEOUT"]) + 2) as proxy:
            yield proxy, proxy


def held_by(process):
    return [each for each in process.net_connections("tcp") if each.status == psutil.CONN_ESTABLISHED]


@pytest.mark.parametrize("way", ["directly", "through Caddy"])
def test_a_player_plays_while_120_clients_stall(site, way):
    with way_in(site, way) as (server, _), stalling(server.port, site.sessions) as stalled:
        player = Visitor(server)
        player.play(player.new_game(), 5)
        assert player.get("/settings/data.json").json()["runs"][0]["move_count"] == 5
        assert select.select(stalled.uploads, [], [], 0)[0] == []  # Not one had been given up on.


@pytest.mark.parametrize("way", ["directly", "through Caddy"])
def test_clients_that_stall_are_dropped(impatient_site, way):
    site = impatient_site
    runs = site.value("SELECT count(*) FROM games_run")
    with way_in(site, way) as (server, process), stalling(server.port, site.sessions) as stalled:
        assert {answer_on(upload).status for upload in stalled.uploads} == {408}
        wait_until(lambda: not held_by(process) and not held_by(site.role("web")), 60, "every connection to end")
        for download in stalled.downloads:
            with pytest.raises((IncompleteRead, ConnectionResetError)):
                download.read()
    assert site.value("SELECT count(*) FROM games_run") == runs
    assert "Traceback" not in site.log


def test_a_download_that_pauses_among_other_requests_comes_whole(site):
    reader = Visitor(site)
    reader.connection.request("GET", "/settings/data.json", headers={"Cookie": f"sessionid={site.sessions[0]}"})
    answer, text = reader.connection.getresponse(), b""
    while piece := answer.read(500_000):
        text += piece
        assert Visitor(site, site.sessions[0]).get("/api/v1/me/").status == 200
    assert len(json.loads(text)["reviews"]) == KILOBYTES // 100


def test_a_body_that_comes_slowly_after_leave_to_send_it_is_read_whole(site):
    head = "POST /api/v1/games/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: 18\r\n"
    cookies = f"Cookie: csrftoken={'a' * 32}; sessionid={site.sessions[1]}\r\nX-CSRFToken: {'a' * 32}\r\n"
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall(f"{head}{cookies}Expect: 100-continue\r\n\r\n".encode())
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        for part in (b'{"mode": ', b'"sprint"}'):
            connection.sendall(part)
            time.sleep(0.2)
        assert json.load(answer_on(connection))["mode"] == "sprint"


def test_head_has_no_body_so_the_connection_serves_on(site):
    visitor = Visitor(site, site.sessions[1])
    for path in ("/help/", "/settings/data.json", "/static/css/base.css"):
        assert visitor.request("HEAD", path).text == ""
        assert visitor.get("/healthz").text == "ok\n"


def test_one_process_keeps_thousands_of_idle_connections(site):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with ExitStack() as stack:
        for _ in range(3000):
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        assert Visitor(site).get("/help/").status == 200
        assert site.role("web").num_fds() > 3000


@pytest.mark.parametrize(
    "sent",
    [
        b"GET /\xff HTTP/1.1\r\nHost: 127.0.0.1",
        b"GET /%ff%00 HTTP/1.1\r\nHost: 127.0.0.1",
        b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: sessionid=\0",
        b"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: -1",
        b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: text/plain; a*=nothing''b",
        b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: text/plain; a*=idna''%ff",
        b"GET /settings/data.json HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: text/plain; a*=nothing''b",
        b"GET /?a=1 HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: multipart/form-data; charset=hex",
        b"GET /?a=1 HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: multipart/form-data; charset=punycode",
    ],
)
def test_a_garbled_request_is_refused_without_a_traceback(site, sent):
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall(sent + b"\r\n\r\n")
        assert answer_on(connection).status in {400, 404}
    assert "Traceback" not in site.log


def test_a_client_that_sends_all_of_a_long_body_before_it_reads_gets_the_refusal(site):
    assert Visitor(site).request("POST", "/api/v1/games/", bytes(5_000_000)).status == 413
