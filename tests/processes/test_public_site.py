"""A site with an https address and two web processes, as its proxy reaches it."""

import re
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.processes.sites import Site
from tests.processes.visitor import HTMX, PASSWORD, Visitor
from tests.services import wait_until

HOST = "twofold.example"
SECRET_KEY = "a key that is long enough for an https site, 0123456789"
MIB = 1 << 20


@pytest.fixture(scope="module")
def site(set_up):
    public = {"SITE_URL": f"https://{HOST}", "SECRET_KEY": SECRET_KEY, "EMAIL_URL": "consolemail://"}
    with Site(set_up, WEB_PROCESSES="2", **public) as site:
        yield site.start("web")


def proxied(site, session=None, client="203.0.113.1"):
    return Visitor(
        site, session, Host=HOST, Origin=f"https://{HOST}", X_Forwarded_Proto="https", X_Forwarded_For=client
    )


def test_only_https_to_the_right_host_is_served_but_the_health_probe_needs_neither(site):
    assert Visitor(site, Host=HOST).get("/help/").headers["Location"] == f"https://{HOST}/help/"
    assert proxied(site).get("/help/", {"Host": "elsewhere.example"}).status == 400
    assert proxied(site).post("/play/classic/new/", {"Origin": "https://elsewhere.example"}).status == 403
    assert Visitor(site).get("/healthz").status == 200

    answer = proxied(site).post("/play/classic/new/")
    assert "max-age=31536000" in answer.headers["Strict-Transport-Security"]
    assert re.search(r"sessionid=.*HttpOnly.*Secure", answer.headers["Set-Cookie"])


def test_the_processes_share_one_count_of_a_limit(site):
    session = proxied(site).sign_up("ada").cookies["sessionid"]

    def download(_):
        return proxied(site, session).get("/settings/data.json").status  # Each on a connection of its own.

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(download, range(50))) == [200] * 10 + [429] * 40
    refusers = re.findall(r"\[(\d+)\] Too Many Requests: /settings/data.json", site.log)
    assert set(map(int, refusers)) == {process.pid for process in site.web_processes()}


def test_five_wrong_passwords_close_an_account_in_every_process(site):
    proxied(site).sign_up("bea")
    for _ in range(5):
        assert "not correct" in proxied(site).sign_in("bea", "a wrong guess").text
    for _ in range(8):
        assert "Too many failed" in proxied(site).sign_in("bea").text


def test_an_address_is_what_the_proxy_saw_and_not_what_the_client_claims(site):
    def reset(number, seen):
        visitor = proxied(site, client=f"198.51.100.{number}, {seen}")
        return visitor.post("/accounts/password/reset/", email=f"{number}@{HOST}").status

    assert [reset(number, "203.0.113.2") for number in range(61)] == [302] * 60 + [429]
    assert reset(61, "203.0.113.3") == 302

    disguised = {"X_Forwarded_For": "203.0.113.4", "X-Forwarded_For": "203.0.113.5"}
    assert (
        proxied(site, client="203.0.113.2").post("/accounts/password/reset/", disguised, email="a@b.cd").status == 429
    )


@pytest.mark.parametrize(
    ("header", "status"), [(f"Content-Length: {4096 * MIB}", 413), ("Transfer-Encoding: chunked", 411)]
)
def test_an_endless_request_is_refused_at_once_under_a_memory_cap(site, header, status):
    processes = site.web_processes()
    before = sum(process.memory_info().rss for process in processes)
    for process in processes:
        process.rlimit(resource.RLIMIT_DATA, (process.memory_info().data + 100 * MIB, resource.RLIM_INFINITY))
    head = f"POST /api/v1/games/ HTTP/1.1\r\nHost: {HOST}\r\nX-Forwarded-Proto: https\r\n{header}\r\n\r\n10000000\r\n"

    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall(head.encode())
        assert connection.recv(12) == f"HTTP/1.1 {status}".encode()  # Before the body has come.
        with suppress(OSError):
            for _ in range(256):
                connection.sendall(bytes(MIB))

    assert site.web_processes() == processes
    assert sum(process.memory_info().rss for process in processes) - before < 10 * MIB
    assert proxied(site).get("/help/").status == 200


def test_the_log_names_what_was_refused_and_holds_no_secret(site):
    cyd = proxied(site).sign_up("cyd", email=f"cyd@{HOST}")
    assert proxied(site).post("/accounts/password/reset/", email=f"cyd@{HOST}").status == 302
    assert cyd.get("/shared/the-key-of-a-link/").status == 404

    assert re.search(r"\d\d:\d\d:\d\d,\d+ WARNING django.request\[\d+\] Not Found: /shared/\*\*\*/", site.log)
    for secret in (SECRET_KEY, PASSWORD, *cyd.cookies.values(), "the-key-of-a-link", "/reset/key/", "/confirm-email/"):
        assert secret not in site.log


def test_a_fault_and_an_outage_are_told_to_each_caller_in_its_own_form():
    with Site("hosted", WEB_THREADS="6") as site:
        guest = Visitor(site.start("web"))
        game = guest.new_game()

        def answers():
            page, htmx, api, probe = (Visitor(site, guest.cookies["sessionid"]) for _ in range(4))
            with ThreadPoolExecutor() as pool:
                asked = [pool.submit(page.get, "/"), pool.submit(htmx.get, f"/games/{game.id}/", HTMX)]
                asked += [pool.submit(api.get, "/api/v1/games/"), pool.submit(probe.get, "/healthz")]
            return [future.result() for future in asked]

        rename(site, "games_run", "lost")
        page, htmx, api, _ = answers()
        assert (page.status, htmx.status, api.status) == (500, 500, 500)
        assert "<h1>Something broke</h1>" in page.text
        assert (
            htmx.text == api.json()["detail"] == "The fault is ours, and it has been logged. Every saved move is safe."
        )
        assert re.search(r"Internal Server Error: /api/v1/games/\nTraceback", site.log)
        rename(site, "lost", "games_run")

        site.postgres.stop()
        page, htmx, api, probe = answers()
        assert (page.status, htmx.status, api.status, probe.status) == (503, 503, 503, 503)
        assert "<h1>Back in a moment</h1>" in page.text
        assert htmx.text == api.json()["detail"]

        site.postgres.start()
        wait_until(lambda: {answer.status for answer in answers()} == {200}, what="the site to recover")


def rename(site, table, name):
    with site.connect() as database:
        database.execute(f"ALTER TABLE {table} RENAME TO {name}")
        database.commit()
