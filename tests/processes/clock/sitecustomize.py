"""Python loads this as it starts. It keeps the process's clock ahead by the seconds written in $CLOCK_FILE."""

import os
import sys
import threading
import time
from pathlib import Path

sys.modules["pytest"] = None  # time-machine would import it, for its fixtures.
import time_machine  # noqa: E402

del sys.modules["pytest"]
_FILE = Path(os.environ["CLOCK_FILE"])
_offset = _FILE.read_text()
_traveller = time_machine.travel(time.time() + float(_offset)).start()
time.time()  # The moved clock starts to tick when it is first read.


def _follow():
    global _offset
    while _FILE.exists():
        if (offset := _FILE.read_text()) != _offset:
            _offset = offset
            _traveller.move_to(time_machine.escape_hatch.time.time() + float(offset))
            time.time()
        time.sleep(0.1)


def _start():
    threading.Thread(target=_follow, daemon=True).start()


_start()
os.register_at_fork(after_in_child=_start)
