"""/metrics, from a `serve` with two web processes, on an https site that is for members only."""

from pathlib import Path

import pytest

from tests.processes.cluster.hosts import TOKEN, scrape, total
from tests.processes.sites import Site
from tests.processes.visitor import Visitor
from tests.services import wait_until

HOST = "twofold.example"


@pytest.fixture(scope="module")
def site():
    private = {"SITE_URL": f"https://{HOST}", "MEMBERS_ONLY": "on", "SIGNUP": "open"}
    with Site(WEB_PROCESSES="2", METRICS_TOKEN=TOKEN, **private) as site:
        yield site.start("web")


def proxied(site):
    return Visitor(site, Host=HOST, Origin=f"https://{HOST}", X_Forwarded_Proto="https")


def missing_pages(site):
    return total(scrape(site), "twofold_requests_total", kind="page", status="404")


@pytest.mark.parametrize("path", ["/metrics", "/metrics/site"])
def test_a_scrape_needs_the_token(site, path):
    assert Visitor(site, Authorization="Bearer another").get(path).status == 401


def test_the_sites_figures_need_neither_https_nor_a_sign_in(site):
    assert "twofold_rooms" in {sample.name for sample in scrape(site, "/metrics/site")}


def test_no_figure_is_at_both_addresses(site):
    assert {each.name for each in scrape(site)} & {each.name for each in scrape(site, "/metrics/site")} == set()


def test_every_process_reports_the_requests_of_all(site):
    before = missing_pages(site)
    for _ in range(16):  # Each on a connection of its own, which may reach either process.
        proxied(site).get("/nowhere/")
    assert {missing_pages(site) - before for _ in range(8)} == {16}


def test_what_a_visitor_asks_for_makes_no_new_series(site):
    proxied(site).get("/nowhere/")
    before = len(scrape(site))
    proxied(site).request("PURGE", "/elsewhere/?page=2")
    assert len(scrape(site)) == before


def test_the_pace_of_each_batch_is_counted(site):
    ada = proxied(site).sign_up("ada")
    ada.play(ada.play(ada.new_game()))
    assert total(scrape(site), "twofold_pace_seconds_bucket", le="0.0") == 2


def test_no_count_is_lost_when_the_processes_are_restarted(site):
    proxied(site).get("/nowhere/")
    before, killed = missing_pages(site), site.web_processes()
    for process in killed:
        process.kill()
    wait_until(lambda: len(set(site.web_processes()) - set(killed)) == 2 and site.all_listen(), 60, "new processes")
    proxied(site).get("/nowhere/")
    assert missing_pages(site) == before + 1


def test_the_counts_leave_no_files_when_serve_stops(site):
    folder = Path(site.role("web").environ()["PROMETHEUS_MULTIPROC_DIR"])
    assert list(folder.iterdir())
    site.stop()
    assert not folder.exists()
