"""Whether PostgreSQL counts as answering."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest
from django.conf import settings
from psycopg.conninfo import conninfo_to_dict

from server.web import deadline
from tests.services import Postgres

pytestmark = pytest.mark.processes


def answers(url):
    parameters = conninfo_to_dict(url) | {"context": None, "cursor_factory": None, "prepare_threshold": 5}
    with ThreadPoolExecutor(1) as thread:  # Playwright may have left an event loop in this one.
        return thread.submit(asyncio.run, deadline.answers(parameters)).result()


def test_a_server_with_too_many_connections_is_answering():
    server = Postgres(settings.SCRATCH / "crowded").start()
    with ExitStack() as open_ones:
        open_ones.callback(server.stop)
        url = server.create("crowded")
        with pytest.raises(psycopg.OperationalError, match="too many clients"):
            while True:
                open_ones.enter_context(psycopg.connect(url))
        assert answers(url)


def test_a_server_that_is_not_there_is_not_answering(tmp_path):
    assert not answers(f"postgres://postgres@/twofold?host={tmp_path}")
