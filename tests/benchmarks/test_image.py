"""deploy/Dockerfile, built and run by podman on a Debian base that is made here.

It needs root, podman, runc and debootstrap. IMAGE_FOLDER keeps the base and the layers for the next run.
"""

import os
import resource
import shutil
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from tests.processes.cluster.network import Network
from tests.processes.sites import ROOT
from tests.processes.visitor import Visitor
from tests.services import wait_until

SITE = SimpleNamespace(port=8000)
CERTIFICATES = "etc/ssl/certs/ca-certificates.crt"
# podman's defaults may be more than this machine allows.
LIMITS = ["--ulimit=nproc=4096", f"--ulimit=nofile={resource.getrlimit(resource.RLIMIT_NOFILE)[1]}"]


@pytest.fixture(scope="module")
def podman(tmp_path_factory):
    if os.geteuid() or not all(map(shutil.which, ["podman", "runc", "debootstrap"])):
        pytest.skip("Building the image needs root, podman, runc and debootstrap.")
    folder = Path(os.environ.get("IMAGE_FOLDER") or tmp_path_factory.mktemp("image"))

    def podman(*arguments, **options):
        # Docker's runtime. Debian's crun does not support a machine with both versions of cgroups.
        command = ["podman", "--runtime=runc", "--root", folder / "storage", "--runroot", folder / "run", *arguments]
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
        assert done.returncode == 0, done.stdout[-4000:]
        return done.stdout

    if "twofold-base" not in podman("images"):
        make_base(podman, folder / "base")
    files = ["--file", "deploy/Dockerfile", "--ignorefile", "deploy/Dockerfile.dockerignore"]
    options = ["--build-arg", "BASE=localhost/twofold-base", "--network", "host", "--pull-never"]
    podman("build", *files, *options, "--tag", "twofold", ".", cwd=ROOT)
    print(f"\n{podman('images', 'localhost/twofold')}")
    return podman


def make_base(podman, folder):
    """Like python:3.11-slim, it has Python and no compiler. Its pip trusts what this machine does."""
    if not folder.exists():
        packages = "--include=python3,python3-venv,ca-certificates"
        subprocess.run(["debootstrap", "--variant=minbase", packages, "bookworm", folder], check=True)
    with suppress(FileExistsError):
        (folder / "usr/local/bin/python").symlink_to("/usr/bin/python3")
    shutil.copy(ssl.get_default_verify_paths().cafile, folder / CERTIFICATES)
    variables = [f"PIP_CERT=/{CERTIFICATES}", "PATH=/usr/local/bin:/usr/sbin:/usr/bin", "LANG=C.UTF-8"]
    pack = ["tar", "--create", "--directory", folder, "--exclude=./var/cache", "."]
    with subprocess.Popen(pack, stdout=subprocess.PIPE) as tar:
        podman("import", *(f"--change=ENV {each}" for each in variables), "-", "twofold-base", stdin=tar.stdout)


@pytest.fixture
def container(podman):
    """Runs the image for a block, on a private network, and then stops it as an upgrade would."""

    @contextmanager
    def container(*options, command=()):
        try:
            podman("run", "--detach", "--name=site", "--network=host", *LIMITS, *options, "localhost/twofold", *command)
            began = time.monotonic()
            wait_until(is_up, 300, "the container")
            print(f"\nUp in {time.monotonic() - began:.0f} s with {' '.join(options) or 'no options'}")
            yield
            podman("stop", "site")
            assert podman("inspect", "--format", "{{.State.ExitCode}}", "site").strip() == "0"
            assert "Traceback" not in podman("logs", "site")
        finally:
            print(podman("logs", "site")[-3000:])
            podman("rm", "--force", "--volumes", "--time", "0", "site")

    def is_up():
        time.sleep(1)
        log = podman("logs", "site")
        assert podman("inspect", "--format", "{{.State.Running}}", "site").strip() == "true", log
        return "Twofold is running" in log

    with Network():
        yield container


@pytest.fixture
def volume(podman):
    name = podman("volume", "create").strip()
    yield f"--volume={name}:/data"
    podman("volume", "rm", name)


def test_without_a_volume_a_game_is_verified_and_reviewed(container):
    with container():
        ada = Visitor(SITE).sign_up("ada")
        game = ada.play_out("sprint")
        wait_until(lambda: ada.get("/api/v1/rankings/sprint/").json()["me"], 120, "the verdict")
        ada.wait_for_review(game.id, 600)


def test_the_next_container_finds_the_game_and_the_sign_in_in_a_named_volume(container, volume):
    with container(volume, command=["serve", "--only", "web"]):
        ada = Visitor(SITE).sign_up("ada")
        game = ada.play(ada.new_game(), 20)
    with container(volume, command=["serve", "--only", "web"]):
        ada.connection.close()
        assert ada.play(game, 20).revision == 40


def test_it_passes_its_health_check_under_the_restrictions_of_the_compose_file(container, podman):
    web = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]["web"]
    restrictions = ["--read-only", "--cap-drop=ALL", *(f"--tmpfs={mount}" for mount in web["tmpfs"])]
    folder = f"--env=TWOFOLD_DATA_DIR={web['environment']['TWOFOLD_DATA_DIR']}"
    with container(*restrictions, folder, "--env=METRICS_TOKEN=token", command=web["command"]):
        podman("exec", "site", *web["healthcheck"]["test"][1:])
