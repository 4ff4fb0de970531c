import pytest


@pytest.fixture
def as_deployed(settings, transactional_db):
    """Real commits, and none of the tests' looking for static files on every request."""
    settings.WHITENOISE_AUTOREFRESH = settings.WHITENOISE_USE_FINDERS = False
    settings.ALLOWED_HOSTS = ["localhost"]
