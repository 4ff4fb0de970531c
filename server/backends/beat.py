"""Celery's in-memory scheduler, made to keep going when the clock is set back."""

import time
from typing import Any

from celery import beat

_DRIFT_SECONDS = 5  # A smaller correction delays nothing that matters.


class Scheduler(beat.Scheduler):
    _last_tick = 0.0

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        if (now := time.time()) < self._last_tick - _DRIFT_SECONDS:
            # Each entry would otherwise wait until the clock had passed its last run again.
            for entry in self.schedule.values():
                entry.last_run_at = entry.default_now()
            self.populate_heap()
        self._last_tick = now
        return super().tick(*args, **kwargs)
