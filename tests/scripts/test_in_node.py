"""The scripts that know nothing of a page, tested without a browser."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("script", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_in_node(script):
    node = Path(sys.executable).with_name("node")
    done = subprocess.run([node, "--test", script], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
