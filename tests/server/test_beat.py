"""Beat's timetable when the clock is set."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.conf import settings
from django.utils.module_loading import import_string

from config.celery import app


@pytest.mark.parametrize("set_back", [timedelta(hours=2), timedelta(days=365)])
@pytest.mark.parametrize(("entry", "seconds"), [("sweep", 31), ("rollover", 15 * 60), ("prune", 24 * 60 * 60)])
def test_after_the_clock_is_set_back_each_task_is_sent_at_its_next_time(monkeypatch, set_back, entry, seconds):
    sent = []
    with time_machine.travel(datetime(2027, 12, 1, 12, 1, tzinfo=UTC), tick=False) as clock:
        scheduler = import_string(settings.CELERY_BEAT_SCHEDULER.replace(":", "."))(app)
        monkeypatch.setattr(scheduler, "apply_entry", lambda due, producer: sent.append(due.name))
        scheduler.producer = None
        scheduler.tick()
        clock.shift(-set_back)
        scheduler.tick()
        clock.shift(seconds)
        for _ in scheduler.schedule:
            scheduler.tick()
    assert entry in sent
