"""The real settings, in a scratch folder, on a private PostgreSQL unless TEST_DATABASE is "sqlite"."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

SCRATCH = Path(tempfile.mkdtemp(prefix="twofold-"))
SCRATCH.chmod(0o755)
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)
SHARED_SCRATCH = Path(os.environ.setdefault("TWOFOLD_SHARED_SCRATCH", str(SCRATCH)))  # Parallel workers inherit it.

for _name in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "SITE_URL", "EMAIL_URL", "DEBUG", "DAILY_SALT"):
    os.environ.pop(_name, None)
for _name in ("SIGNUP", "MEMBERS_ONLY", "METRICS_TOKEN"):
    os.environ.pop(_name, None)
ON_POSTGRESQL = os.environ.get("TEST_DATABASE") != "sqlite"
_own = {"TWOFOLD_DATA_DIR": str(SCRATCH / "data"), "WEB_THREADS": "16"}
if ON_POSTGRESQL:
    _own["DATABASE_URL"] = f"postgres://postgres@/postgres?host={SCRATCH}/postgresql"
os.environ.update(_own, DJANGO_ALLOW_ASYNC_UNSAFE="1")  # Playwright keeps an event loop in the main thread.

from config.settings import *  # noqa: E402, F403

for _name in _own:  # Servers that tests start must not inherit this process's database.
    del os.environ[_name]

if not ON_POSTGRESQL:
    DATABASES["default"]["TEST"] = {"NAME": str(SCRATCH / "test.sqlite3")}  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
DAILY_SALT = ""  # As with DAILY_SALT=public, on which the vectors rest.
MEDIA_URL = "/media/"
WHITENOISE_AUTOREFRESH = WHITENOISE_USE_FINDERS = True
