"""Python loads this as each process of a test's site starts."""

import os
import sys
import threading
import time
from pathlib import Path


def follow_clock(file):
    """Keep the process's clock ahead by the seconds written in the file."""
    sys.modules["pytest"] = None  # time-machine would import it, for its fixtures.
    import time_machine

    del sys.modules["pytest"]
    offset = file.read_text()
    traveller = time_machine.travel(time.time() + float(offset)).start()
    time.time()  # The moved clock starts to tick when it is first read.

    def follow():
        nonlocal offset
        while file.exists():
            if (latest := file.read_text()) != offset:
                offset = latest
                traveller.move_to(time_machine.escape_hatch.time.time() + float(offset))
                time.time()
            time.sleep(0.1)

    def start():
        threading.Thread(target=follow, daemon=True).start()

    start()
    os.register_at_fork(after_in_child=start)


if "server.web" in sys.orig_argv:
    # Only the tests' tools install these. REST framework and Celery would load them, and add 6 MB that no site holds.
    sys.modules.update(requests=None, greenlet=None)
if "CLOCK_FILE" in os.environ:
    follow_clock(Path(os.environ["CLOCK_FILE"]))
if "EQUAL_PRIORITIES" in os.environ:  # The coach runs only on an idle core, and parallel tests leave none.
    os.nice = os.sched_setscheduler = lambda *_: 0
