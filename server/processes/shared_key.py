"""Without SECRET_KEY each machine generates a key, and none would accept a sign-in made on another."""

import logging
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.conf import settings
from django.contrib.sessions.models import Session

from server.models import SharedKey
from server.processes import startup

logger = logging.getLogger(__name__)


def adopt(*, serves_web: bool) -> None:
    """The first machine stores its key in the database. The others put that one in their data folders."""
    try:
        if not (serves_web or SharedKey.objects.exists()) and Session.objects.exists():
            return  # A web machine's key signed those sessions. With this one's, guests would lose their runs.
        secret = SharedKey.objects.get_or_create(pk=1, defaults={"secret": settings.SECRET_KEY})[0].secret
    finally:
        startup.disconnect()
    if secret != settings.SECRET_KEY:
        with NamedTemporaryFile("w", dir=settings.DATA_DIR, delete=False) as draft:
            draft.write(secret)
        Path(draft.name).replace(settings.DATA_DIR / settings.KEY_FILE)
        logger.info("SECRET_KEY is not set, so this machine now uses the key that is in the database")
