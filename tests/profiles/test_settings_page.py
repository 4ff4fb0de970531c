import re

import pytest

from accounts.models import Player

pytestmark = pytest.mark.django_db


def test_bad_settings_change_nothing(client):
    assert "Select a valid choice" in client.post("/settings/", {"theme": "neon", "appearance": "dark"}).text
    assert not Player.objects.exists()


def test_settings_are_kept_with_the_player(client):
    client.post("/settings/", {"theme": "karakusa", "appearance": "dark", "hide_undo": "on"})
    page = client.post("/play/classic/new/", follow=True).text
    assert 'data-theme="karakusa" data-appearance="dark"' in " ".join(page.split())
    assert re.search(r'<button id="undo"[^>]* hidden>', page)
