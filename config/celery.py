"""The Celery app and its schedule."""

import os
import sys
from typing import Any

from celery import Celery
from celery.schedules import crontab
from celery.signals import beat_init, setup_logging

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

_path = sys.path.copy()
app = Celery("twofold")
sys.path[:] = _path  # Celery puts the working folder first, where a stray `games.py` would shadow our package.
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.conf.beat_schedule = {
    # Every zone's midnight falls on a quarter hour.
    "rollover": {"task": "dailies.tasks.rollover", "schedule": crontab(minute="*/15")},
    "sweep": {"task": "play.tasks.sweep", "schedule": 30, "options": {"expires": 30}},
    "expire rooms": {"task": "rooms.tasks.expire", "schedule": crontab(minute="5-59/15")},
    "prune": {"task": "play.tasks.prune", "schedule": crontab(hour=3, minute=40)},
}


@setup_logging.connect
def keep_our_logging(**_: Any) -> None:
    """With a receiver here, Celery leaves the handlers and levels as the settings have them."""


@beat_init.connect
def catch_up(**_: Any) -> None:
    """Beat keeps no record of what it missed, so it runs everything once as it starts."""
    for entry in app.conf.beat_schedule.values():
        app.send_task(entry["task"])
