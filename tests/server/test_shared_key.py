"""The key of a hosted site that has no SECRET_KEY. tests/processes/test_cluster.py signs in with it."""

import stat

import pytest

from server.models import SharedKey
from server.processes import shared_key, startup


@pytest.fixture
def key_file(db, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(startup, "disconnect", lambda: None)  # The test's transaction needs the connection.
    settings.DATA_DIR, settings.SECRET_KEY = tmp_path, "this machine's"
    (file := tmp_path / settings.KEY_FILE).write_text(settings.SECRET_KEY)
    return file


def test_the_first_machine_keeps_its_key_so_an_upgrade_signs_nobody_out(key_file, client):
    client.session.save()
    shared_key.adopt(serves_web=True)
    assert key_file.read_text() == SharedKey.objects.get().secret == "this machine's"


def test_a_later_machine_keeps_the_first_ones_key_where_only_it_can_read_it(key_file, client):
    client.session.save()
    SharedKey.objects.create(secret="the first machine's")
    shared_key.adopt(serves_web=False)
    assert key_file.read_text() == "the first machine's"
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600


def test_a_worker_machine_that_is_upgraded_first_does_not_replace_the_key_that_signed_players_in(key_file, client):
    client.session.save()
    shared_key.adopt(serves_web=False)
    assert not SharedKey.objects.exists()


def test_on_a_new_site_a_worker_machine_may_be_the_first(key_file):
    shared_key.adopt(serves_web=False)
    assert SharedKey.objects.get().secret == "this machine's"
