"""Put the database back as the migrations left it, after a test that commits.

Django's `flush` would lose what data migrations added, and spends most of its time making the permissions again.
"""

import threading
from contextlib import contextmanager
from unittest.mock import patch

from django.apps import apps
from django.core.handlers.wsgi import WSGIHandler
from django.core.management.color import no_style
from django.core.management.commands import flush
from django.core.signals import request_finished, request_started
from django.db import connection, transaction
from django.dispatch import receiver

from tests.services import wait_until

_answering = set()


@receiver(request_started, sender=WSGIHandler)
def _note_start(**_):
    _answering.add(threading.current_thread())


@receiver(request_finished, sender=WSGIHandler)
def _note_finish(**_):
    _answering.discard(threading.current_thread())


def _is_idle():
    return not any(thread.is_alive() for thread in _answering - {threading.current_thread()})


def read_rows():
    return {model: list(model._base_manager.all()) for model in apps.get_models(include_auto_created=True)}


@contextmanager
def flush_restores(rows):
    def restore(*_, **__):
        wait_until(_is_idle, what="the live server's last answer")  # It would write into the next test.
        with transaction.atomic():
            tables = [model._meta.db_table for model in rows]
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
            for model, instances in rows.items():
                model._base_manager.bulk_create(instances)

    with patch.object(flush.Command, "handle", restore):
        yield
