"""The wheel, installed away from the checkout with only the packages that it declares."""

import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib.metadata import PathDistribution, distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.processes.audit import wait_for_verdicts
from tests.processes.sites import ROOT, Site
from tests.processes.visitor import Visitor
from tests.services import wait_until


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source distribution, so that both are proven whole."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def needs(package, extras=()):
    """The names of all that a package needs, directly or not."""
    for need in map(Requirement, package.requires or []):
        if not need.marker or any(need.marker.evaluate({"extra": extra}) for extra in ["", *extras]):
            yield canonicalize_name(need.name)
            yield from needs(distribution(need.name), need.extras)


def needs_of(wheel):
    metadata = next(path for path in zipfile.Path(wheel).iterdir() if path.name.endswith(".dist-info"))
    return set(needs(PathDistribution(metadata)))


def install(wheel, folder):
    """Dependencies are linked from this environment, which spares a download."""
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
    subprocess.run([*pip, "install", "--quiet", "--no-deps", "--no-index", wheel], check=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    for package in map(distribution, needs_of(wheel)):
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            (packages / top).symlink_to(package.locate_file(top))
    return folder / "bin/twofold"


def test_the_wheel_holds_every_template_static_file_and_migration_and_no_test(wheel):
    held = set(zipfile.ZipFile(wheel).namelist())
    assets = [path for top in ("templates", "static") for path in (ROOT / top).rglob("*") if path.is_file()]
    assert {f"config/{path.relative_to(ROOT)}" for path in assets} <= held
    assert {str(path.relative_to(ROOT)) for path in ROOT.glob("*/migrations/*.py")} <= held
    assert any(name.endswith("licenses/LICENSE") for name in held)
    assert not any(name.startswith("tests/") for name in held)


def test_all_that_the_wheel_needs_is_pinned(wheel):
    assert needs_of(wheel) <= set(re.findall(r"^([\w-]+)==", (ROOT / "requirements/site.txt").read_text(), re.M))


def test_the_installed_command_runs_the_whole_site(wheel):
    with Site(clock=None) as site:
        site.command = [install(wheel, site.folder / "venv")]
        site.start(prepared=False)
        assert Path(site.role("web").cwd()).is_relative_to(site.folder)

        ada = Visitor(site).sign_up("ada")
        game = ada.play_out("sprint")
        for path in ("/", "/trophies/", "/rankings/", "/stats/", "/help/bots/", "/api/docs/", f"/games/{game.id}/"):
            page = ada.get(path)
            assert {page.status, *(ada.get(file).status for file in re.findall(r'"(/static/[^"#]+)', page.text))} == {
                200
            }
        assert ada.get(f"/games/{game.id}/picture.png").headers["Content-Type"] == "image/png"
        wait_for_verdicts(site)
        assert ada.get("/api/v1/rankings/sprint/").json()["results"][0]["score"] == game.state.score
        wait_until(lambda: site.value("SELECT count(lines) FROM games_yardstick"), 300, "the bots to play")
        assert site.stop() == 0
        assert "Traceback" not in site.log
