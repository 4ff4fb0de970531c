"""What must be in place before the site can run."""

from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

_MIGRATION_LOCK = 2048
_UNUSED_STATIC = ["redoc", "htmax*", "htmx-4*", "rest_framework", "ext", "swagger-ui-es-*"]


def migrate() -> None:
    try:
        with connection.cursor() as cursor:
            if shared := connection.vendor == "postgresql":  # Several machines may start at once.
                cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            call_command("migrate", interactive=False, verbosity=0)
            if shared:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
    except OperationalError as error:
        raise CommandError(f"The database cannot be used; check DATABASE_URL. {error}") from None
    finally:
        connection.close()
        if close_pool := getattr(connection, "close_pool", None):  # `serve` forks next, which threads make unsafe.
            close_pool()


def collect_static() -> None:
    """Collect static files, unless those collected last time are still the same."""
    digest = sha256()
    for name, storage in sorted((pair for f in finders.get_finders() for pair in f.list([])), key=lambda p: p[0]):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT, ".sources")
    if not (stamp.exists() and stamp.read_text() == digest.hexdigest()):
        call_command("collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=_UNUSED_STATIC)
        stamp.write_text(digest.hexdigest())
