"""Mail from a real site, to a mail server that the test plays."""

import re
import socket
from email import message_from_bytes, policy

import pytest

from tests.processes.audit import wait_for_verdicts
from tests.processes.sites import Site
from tests.processes.visitor import Visitor
from tests.services import wait_until

SITE_URL = "http://twofold.example"


@pytest.fixture(scope="module")
def mail_server():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(90)
        yield server


@pytest.fixture(scope="module")
def site(mail_server):
    with Site(EMAIL_URL=f"smtp://127.0.0.1:{mail_server.getsockname()[1]}", SITE_URL=SITE_URL) as site:
        yield site.start("web", "worker")


def receive(mail_server):
    """Say just enough SMTP to take one message, and return its text."""
    with mail_server.accept()[0] as connection, connection.makefile("rb") as lines:
        connection.sendall(b"220 Ready\r\n")
        while lines.readline().strip().upper() != b"DATA":
            connection.sendall(b"250 OK\r\n")
        connection.sendall(b"354 Go on\r\n")
        message = b"".join(iter(lines.readline, b".\r\n"))
        connection.sendall(b"250 OK\r\n221 Bye\r\n")
        lines.readline()
    return message_from_bytes(message, policy=policy.default).get_content()


def test_a_link_arrives_and_is_in_no_log(site, mail_server):
    ada = Visitor(site).sign_up("ada", email="ada@example.com")
    path, key = re.search(rf"{SITE_URL}(/accounts/confirm-email/(\S+)/)", receive(mail_server)).groups()
    assert "ada@example.com is confirmed" in ada.submit(path).text
    wait_until(lambda: not site.value("SELECT count(*) FROM accounts_mail"), what="the mail to be marked as sent")
    assert key not in site.log


def test_a_silent_mail_server_holds_up_no_page_and_no_verification(site, mail_server):
    ben = Visitor(site).sign_up("ben", email="ben@example.com")
    with mail_server.accept()[0]:
        (sender,) = [child for child in site.process.children() if "--queues mail" in " ".join(child.cmdline())]
        sender.suspend()  # So that its own timeout cannot end the wait.
        ben.play_out("sprint")
        wait_for_verdicts(site)
        assert Visitor(site).get("/api/v1/rankings/sprint/").json()["count"] == 1
