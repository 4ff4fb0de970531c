"""The files in deploy/, which no test runs on a Docker engine. tests/benchmarks/test_image.py uses podman."""

import re

import yaml

from tests.processes.sites import ROOT

DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text()
DATA_FOLDER = re.search(r"TWOFOLD_DATA_DIR=(\S+)", DOCKERFILE)[1]
SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]


def test_the_image_keeps_its_data_folder_in_a_volume():
    assert f"VOLUME {DATA_FOLDER}" in DOCKERFILE.splitlines()


def test_the_images_user_owns_the_data_folder():
    assert f"install -d -o twofold -m 700 {DATA_FOLDER}\n" in DOCKERFILE


def test_under_compose_the_data_folder_is_in_memory():
    assert SERVICES["web"]["environment"]["TWOFOLD_DATA_DIR"].startswith("/tmp/")
    assert "/tmp:mode=1777" in SERVICES["web"]["tmpfs"]


def test_compose_leaves_no_volume_behind():
    assert DATA_FOLDER in SERVICES["web"]["tmpfs"]


def test_compose_publishes_the_port_on_which_caddy_offers_http_3():
    assert "443:443/udp" in SERVICES["proxy"]["ports"]
