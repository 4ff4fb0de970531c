"""Rooms on real servers: two web processes on PostgreSQL and Redis, Caddy, a restart, and plain WSGI."""

import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from tests.processes.rooms import Guest, Host, Stream, scores
from tests.processes.sites import ROOT, Site
from tests.services import caddy, free_port, listening, wait_until

WSGI_SERVER = """
import sys
from wsgiref.simple_server import make_server
from config.wsgi import application
make_server("127.0.0.1", int(sys.argv[1]), application).serve_forever()
"""


@pytest.fixture(scope="module")
def site():
    with Site("hosted", WEB_PROCESSES="2") as site:
        yield site.start("web")


@pytest.fixture
def listen():
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(closing(Stream(*arguments, **options)))


def one_stream_from_each_process(site, listen, code):
    streams = {}
    while len(streams) < 2:
        stream = listen(site, code, "?boards")
        port = stream.socket.getsockname()[1]
        for process in site.web_processes():
            if any(each.raddr and each.raddr.port == port for each in process.net_connections()):
                streams[process.pid] = stream
    return list(streams.values())


def change(site, statement, code):
    with site.connect() as database:
        database.execute(f"{statement} WHERE code = %s", [code])
        database.commit()


def playing(site, server=None):
    """A host, and Ann with a game in a round that is past its countdown."""
    host = Host(server or site).open()
    ann = Guest(server or site).join(host.code, "Ann")
    host.start()
    site.skip(5)
    wait_until(lambda: ann.get(f"/api/v1/rooms/{host.code}/").json()["state"] == "playing")
    return host, ann, ann.fetch_game()


def test_a_move_reaches_the_listeners_of_both_processes(site, listen):
    host, ann, game = playing(site)
    streams = one_stream_from_each_process(site, listen, host.code)
    ann.play(game, 20)
    for stream in streams:
        room = stream.until(lambda room: scores(room)["Ann"])
        assert room["standings"][0]["cells"] == list(game.state.cells)


def test_both_processes_end_the_round_by_the_clock_alone(site, listen):
    streams = one_stream_from_each_process(site, listen, playing(site)[0].code)
    site.skip(63)
    assert [stream.until(lambda room: room["final"])["state"] for stream in streams] == ["ended", "ended"]


def test_events_pass_through_the_caddyfile_as_they_happen(site, listen):
    host = Host(site).open()
    with caddy(site.folder / "caddy", site.port) as proxy:
        stream = listen(proxy, host.code)
        assert scores(next(iter(stream))) == {}
        Guest(site).join(host.code, "Ann")
        assert scores(next(iter(stream))) == {"Ann": 0}


def test_listeners_hold_no_thread_and_no_database_connection(site, listen):
    code = Host(site).open().code
    before = sum(process.num_threads() for process in site.web_processes())
    streams = [listen(site, code) for _ in range(60)]
    Guest(site).join(code, "Ann")
    assert all(scores(stream.until(scores)) for stream in streams)
    assert sum(process.num_threads() for process in site.web_processes()) < before + 20
    assert site.value("SELECT count(*) FROM pg_stat_activity WHERE datname = 'twofold'") < 20


def test_the_database_is_left_alone_once_the_last_listener_has_gone(site, listen):
    host = Host(site).open()
    stream = listen(site, host.code, visitor=host)
    Guest(site).join(host.code, "Ann")
    stream.until(scores)
    stream.close()
    others = "FROM pg_stat_activity WHERE datname = 'twofold' AND pid <> pg_backend_pid()"
    wait_until(lambda: site.value(f"SELECT max(query_start) < now() - interval '1.2 s' {others}"), 10)
    assert "Traceback" not in site.log


def test_a_listening_player_stands_in_for_a_host_who_has_gone(site, listen):
    host = Host(site).open()
    ann = Guest(site).join(host.code, "Ann")
    listen(site, host.code, visitor=host).close()
    change(site, "UPDATE rooms_room SET host_seen_at = host_seen_at - interval '119 s'", host.code)
    room = listen(site, host.code, visitor=ann).until(lambda room: room["host"])
    assert room["host"] == room["standings"][0]["seat"]


def test_a_stream_ends_when_its_room_is_deleted(site, listen):
    code = Host(site).open().code
    stream = listen(site, code)
    change(site, "DELETE FROM rooms_room", code)
    assert [room["state"] for room in stream] == ["waiting", "gone"]


def test_a_stream_outlasts_a_restart_of_the_database(site, listen):
    code = Host(site).open().code
    stream = listen(site, code)
    site.postgres.stop()
    wait_until(lambda: "Rooms could not be read" in site.log)
    site.postgres.start()
    change(site, "UPDATE rooms_room SET closed = true, version = version + 1", code)
    assert stream.until(lambda room: room["closed"])["closed"]


def test_a_round_goes_on_after_the_server_is_killed(site, listen):
    host, ann, game = playing(site)
    ann.play(game, 10)
    site.kill()
    site.start("web")
    ann.connection.close()
    ann.play(game, 10)
    site.skip(63)
    assert scores(listen(site, host.code).until(lambda room: room["final"])) == {"Ann": game.state.score}


def test_a_plain_wsgi_server_answers_each_request_for_events_with_the_room_as_it_is(site, listen, tmp_path):
    server = SimpleNamespace(port=free_port())
    environment = site.environment | {"PYTHONPATH": f"{site.environment['PYTHONPATH']}:{ROOT}"}
    with listening([sys.executable, "-c", WSGI_SERVER, str(server.port)], tmp_path, env=environment):
        host, ann, game = playing(site, server)
        assert [scores(room) for room in listen(server, host.code)] == [{"Ann": 0}]
        ann.play(game, 20)
        assert [scores(room) for room in listen(server, host.code)] == [{"Ann": game.state.score}]
