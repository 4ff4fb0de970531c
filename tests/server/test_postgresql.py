import pytest
from django.conf import settings
from django.db import connection


@pytest.mark.skipif(not settings.ON_POSTGRESQL, reason="SQLite has no network.")
def test_the_sites_connections_ask_postgresql_to_notice_a_lost_machine(db):
    """tests/processes/test_cluster.py loses one."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT source FROM pg_settings WHERE name = 'tcp_user_timeout'")
        assert cursor.fetchone() == ("session",)
