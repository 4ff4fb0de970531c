"""The `replay` command on the longest record.

It takes the best of several runs. Start-up is the command's time on an empty record, and is not counted in the target.
"""

import json
import os
import subprocess
import sys
import time

from django.conf import settings

from tests.helpers import DATA


def command(path):
    """Seconds and peak megabytes of one whole process."""
    environment = {
        **os.environ,
        "TWOFOLD_DATA_DIR": str(settings.DATA_DIR),
        "DJANGO_SETTINGS_MODULE": "config.settings",
    }
    began = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "manage.py", "replay", path], env=environment, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def test_replay_makes_100000_moves_a_second_in_under_200_mb(tmp_path):
    (empty := tmp_path / "empty.json").write_text(json.dumps({"format": 1, "mode": "relaxed", "seed": 1, "moves": ""}))
    starts, wholes = zip(*[(command(empty), command(DATA / "long-relaxed.json")) for _ in range(7)], strict=True)
    start_up, (whole, megabytes) = min(starts)[0], min(wholes)
    rate = 200_000 / (whole - start_up)
    print(f"\n{rate:,.0f} moves/s; {200_000 / whole:,.0f} with {start_up:.2f} s of start-up; {megabytes:.0f} MB")
    assert rate >= 100_000
    assert megabytes < 200
