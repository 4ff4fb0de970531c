"""A browser takes any change in /sw.js for a new release."""

from datetime import timedelta

import time_machine
from django.core.cache import cache
from django.utils import timezone


def test_the_worker_is_the_same_a_day_later(client, db):
    first = client.get("/sw.js").text
    cache.clear()
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert client.get("/sw.js").text == first


def test_there_is_no_worker_while_developing(client, db, settings):
    settings.DEBUG = True
    assert client.get("/sw.js").status_code == 404


def test_a_pages_check_for_a_redirecting_proxy_is_no_error(db, client):
    assert client.head("/kit/").status_code == 204
