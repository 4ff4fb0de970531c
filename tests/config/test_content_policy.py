import pytest

pytestmark = pytest.mark.django_db


def test_pages_allow_no_inline_or_evaluated_script_and_nothing_from_elsewhere(client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "script-src 'self'" in policy
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
