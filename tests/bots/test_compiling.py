"""The cache of machine code."""

import subprocess
import sys

import pytest

from coach.analysis import playouts
from games.bots import kernel_cache
from tests.processes.sites import ROOT, plain_environment

KERNEL = "from games.bots.compiling import kernel\n{imports}\n@kernel\ndef {name}():\n    return {value}\n"
REPORT = "from trial.outer import outer; print(outer(), 'loaded' if outer.stats.cache_hits else 'compiled')"


@pytest.fixture
def package(tmp_path):
    """`outer` calls `inner`, which returns a constant from a third file."""
    (folder := tmp_path / "trial").mkdir()
    (folder / "figures.py").write_text("POINTS = 44\n")
    (folder / "inner.py").write_text(KERNEL.format(imports="from .figures import POINTS", name="inner", value="POINTS"))
    (folder / "outer.py").write_text(
        KERNEL.format(imports="from trial.inner import inner", name="outer", value="inner()")
    )
    return folder


def call(package):
    environment = plain_environment() | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-B", "-c", REPORT]
    return subprocess.run(command, cwd=package.parent, env=environment, stdout=subprocess.PIPE, text=True).stdout


def test_machine_code_is_reused_until_a_file_that_the_kernel_imports_changes(package):
    assert [call(package), call(package)] == ["44 compiled\n", "44 loaded\n"]
    (package / "figures.py").write_text("POINTS = 59\n")
    assert call(package) == "59 compiled\n"


def test_the_code_of_earlier_sources_is_removed(package, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    old = kernel_cache.folder_for.__wrapped__(package / "outer.py", "trial")
    (package / "figures.py").write_text("POINTS = 59\n")
    new = kernel_cache.folder_for.__wrapped__(package / "outer.py", "trial")
    assert list(old.parent.iterdir()) == [new]
    assert new != old


def test_the_bots_sources_include_files_outside_their_package():
    assert ROOT / "games/engine/tiles.py" in kernel_cache._sources(ROOT / playouts.__file__, ROOT)
