"""Queries that are compiled on first use."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from django.db import transaction

from accounts import compiled
from accounts.models import Player
from tests.helpers import at_once


def test_a_query_compiles_while_another_waits_for_the_write_lock(transactional_db):
    """Otherwise the lock's holder and that waiter would wait for each other, and every writer for them, for good."""
    has_begun = Event()

    def locked_players():
        has_begun.set()
        return Player.objects.select_for_update()

    # The holder's query runs on a thread too, so that a failure ends the transaction and does not hang.
    with ThreadPoolExecutor(2) as pool, transaction.atomic():
        waiting = pool.submit(at_once, compiled.Query(locked_players).statement)
        assert has_begun.wait(30)
        holders_sql, _ = pool.submit(compiled.Query(Player.objects.all).statement).result(30)
    [(waiters_sql, _)] = waiting.result()
    assert holders_sql.startswith("SELECT")
    assert waiters_sql.startswith(holders_sql)
