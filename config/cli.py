"""The `twofold` command, which `manage.py` also runs."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from server import disk


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings, whose errors Django would otherwise bury
    except ImproperlyConfigured as error:
        sys.exit(f"Twofold cannot start. {error}")
    except OSError as error:
        sys.exit(f"Twofold cannot start. {'The disk is full.' if disk.is_full(error) else error}")
    execute_from_command_line(sys.argv)
