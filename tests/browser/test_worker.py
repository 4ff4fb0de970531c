"""The service worker stands in for the server only when it must, and gives way to whatever comes next."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.browser.conftest import PHONE
from tests.browser.network import SET_HIDDEN
from tests.browser.playing import click, press, ready, stocked
from tests.browser.proxy import Proxy
from tests.clubs.helpers import club_of
from tests.helpers import finish, legal_moves, start, work
from tests.services import wait_until

OLD_WORKER = Path(__file__).parents[1] / "data/stored/1.1.0/sw.js"
OFFLINE_TITLE = "Playing from this device"
STORED = """async () => {
  const names = (await caches.keys()).filter((name) => name.startsWith("twofold-files-"));
  return names.length && (await (await caches.open(names.at(-1))).keys()).length;
}"""
# Playwright cannot look into a page while it is being left, so the page reports its notices.
LOG_NOTICES = """() => {
  const notices = document.getElementById("notices");
  new MutationObserver(() => console.log(notices.textContent)).observe(notices, { childList: true });
}"""


@pytest.fixture
def proxy(live_server):
    with Proxy(live_server.url) as proxy:
        yield proxy


@pytest.fixture
def open_page(proxy, visit, member):
    """`open_page(path)` returns a page that the worker controls."""

    def open_page(path):
        page = visit(proxy.url + path, member, service_workers="allow", **PHONE)
        stocked(page)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        return page

    return open_page


def until(page, script, what):
    """Unlike `wait_for_function`, this awaits the script's promise."""
    wait_until(lambda: page.evaluate(script), what=what)


def heading(page, name):
    return page.get_by_role("heading", name=name)


def release(page, proxy, name, script=None):
    """Have the site serve another release's worker."""
    head, _, ours = page.request.get(f"{proxy.site.geturl()}/sw.js").text().partition("\n")
    head = re.sub(r'"name": "\w+"', f'"name": "{name}"', head, count=1)
    proxy.instead["/sw.js"] = (200, "text/javascript", f"{head}\n{script or ours}")


def update(page):
    page.evaluate("""() => new Promise((resolve) => {
      navigator.serviceWorker.addEventListener("controllerchange", resolve);
      document.dispatchEvent(new Event("visibilitychange"));
    })""")


def test_a_slow_page_is_said_to_be_slow_and_then_arrives(open_page, proxy):
    page = open_page("/help/")
    page.evaluate(LOG_NOTICES)
    answer = proxy.hold("/settings/")
    with page.expect_console_message(lambda line: "slow to load" in line.text):
        page.get_by_role("link", name="Settings").first.click(no_wait_after=True)
    answer.set()
    expect(page.locator("#language")).to_be_visible()


def test_a_page_that_hangs_is_replaced_by_the_offline_page_and_try_again_waits_for_it(open_page, proxy):
    page = open_page("/help/")
    # The test need not sit out the whole limit. It is less than the second after which a page is said to be slow.
    script = page.request.get(f"{proxy.url}/sw.js").text().partition("\n")[2]
    release(page, proxy, "hasty", re.sub(r"HUNG_MS = \d+", "HUNG_MS = 200", script))
    update(page)
    answer = proxy.hold("/")
    page.goto(proxy.url)
    expect(heading(page, OFFLINE_TITLE)).to_be_visible()

    page.evaluate(LOG_NOTICES)
    with page.expect_console_message(lambda line: "slow to load" in line.text):
        page.get_by_role("link", name="Try again").click(no_wait_after=True)
    answer.set()
    expect(page.locator("#title[hx-get]")).to_be_visible()


def test_an_offline_page_is_replaced_when_the_network_returns(open_page, proxy):
    page = open_page("/help/")
    proxy.down = True
    page.goto(f"{proxy.url}/stats/")
    expect(heading(page, "This page needs the server")).to_be_visible()
    page.evaluate("import('/static/js/sync/service-worker.js').then(() => {})")
    proxy.down = False
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page).to_have_title(re.compile("Stat"))


def test_a_form_that_fails_gets_no_offline_page(open_page, proxy):
    page = open_page("/clubs/")
    page.get_by_label("The club's name").fill("Lunch")
    proxy.down = True
    with pytest.raises(Error, match="ERR_EMPTY_RESPONSE"), page.expect_navigation():
        page.keyboard.press("Enter")


def test_back_after_removing_a_member_shows_the_members(open_page, member, rival):
    page = open_page(members := f"/clubs/{club_of(member, rival).pk}/members/")
    click(page, "Remove")
    expect(heading(page, "Remove rival?")).to_be_visible()
    click(page, "Remove")
    expect(page.locator("#notices")).to_contain_text("rival has been removed")
    page.go_back()
    expect(page).to_have_url(re.compile(f"{members}$"))
    expect(heading(page, "Members")).to_be_visible()


def test_back_to_a_form_that_was_refused_shows_that_form(open_page, proxy):
    page = open_page("/accounts/password/change/")
    for field in page.locator("[type=password]").all():
        field.fill("not my password")
    page.keyboard.press("Enter")
    expect(page.locator(".errorlist").first).to_be_visible()
    page.wait_for_load_state()
    page.goto(f"{proxy.url}/help/")
    page.go_back()
    expect(page.locator("[type=password]").first).to_be_visible()


def test_an_update_does_not_undo_back_to_title(open_page, proxy, member):
    start(member)
    page = open_page("/play/classic/")
    release(page, proxy, "next")
    update(page)
    answer = proxy.hold("/")
    # The player taps, and turns to another app while the page is on its way.
    with page.expect_console_message(lambda line: "slow to load" in line.text):
        page.evaluate(LOG_NOTICES)
        page.evaluate(f"() => {{ location.assign('/'); ({SET_HIDDEN})(true); }}")
    answer.set()
    expect(page.locator("#title[hx-get]")).to_be_visible()


def test_the_worker_of_release_1_1_0_is_replaced(visit, open_page, proxy):
    release(visit("/healthz"), proxy, "old", OLD_WORKER.read_text())
    page = open_page("/help/")
    del proxy.instead["/sw.js"]
    update(page)
    proxy.delay = 1.6
    page.goto(f"{proxy.url}/settings/")
    expect(page.locator("#language")).to_be_visible()


def test_a_new_worker_waits_until_a_page_asks_for_it(open_page, proxy):
    """A page of release 1.1.0 never asks. If it were taken over, it would reload as the player left it."""
    page = open_page("/help/")
    page.goto(f"{proxy.url}/healthz")
    release(page, proxy, "next")
    page.evaluate("navigator.serviceWorker.ready.then((found) => found.update()).then(() => {})")
    until(page, "navigator.serviceWorker.ready.then(({ waiting }) => !!waiting)", "the new worker to wait")
    page.goto(f"{proxy.url}/help/")
    until(page, "navigator.serviceWorker.ready.then(({ waiting }) => !waiting)", "the new worker to take over")


def test_the_cache_refills_after_it_is_emptied(open_page, proxy, member):
    run = start(member)
    page = open_page("/help/")
    count = page.evaluate(STORED)
    page.evaluate("caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))")
    page.goto(f"{proxy.url}/play/classic/")
    wait_until(lambda: page.evaluate(STORED) == count, what="the files")
    until(page, "caches.match('/index').then(Boolean)", "the index")
    proxy.down = True
    page.reload()
    ready(page)
    press(page, legal_moves(run, 1))
    expect(page.locator("#board")).to_have_attribute("data-move-count", "1")


@pytest.mark.parametrize("status", [404, 200])
def test_the_worker_retires_when_another_program_has_the_address(open_page, proxy, member, status):
    start(member)
    page = open_page("/play/classic/")
    until(page, "caches.match('/index').then(Boolean)", "the index")
    proxy.instead["*"] = (status, "text/html", "<h1>Another program</h1>")
    page.goto(f"{proxy.url}/play/classic/", wait_until="commit")
    expect(heading(page, "Another program")).to_be_visible()
    assert page.evaluate("navigator.serviceWorker.getRegistrations().then(({ length }) => length)") == 0
    wait_until(lambda: page.evaluate(STORED) == 0, what="the files to go")


def test_the_worker_stays_through_an_outage_behind_a_proxy(open_page, proxy):
    page = open_page("/help/")
    proxy.instead["*"] = (502, "text/html", "<h1>Bad gateway</h1>")
    for _ in range(2):
        page.goto(proxy.url)
        expect(heading(page, OFFLINE_TITLE)).to_be_visible()


def test_the_offline_title_page_has_both_bests_and_the_board_sizes(open_page, proxy, member):
    locked = "2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 2"
    finish(start(member, cells=locked, score=1200, move_count=100))
    helped = start(member, cells=locked, score=3400, move_count=200)
    member.runs.filter(pk=helped.pk).update(assisted=True)
    finish(helped)
    work()
    page = open_page("/")
    figures = page.locator("[data-mode=classic] dl > div:visible")
    wanted = [re.compile(r"Best\s+1,200"), re.compile(r"Assisted\s+3,400")]
    expect(figures).to_have_text(wanted)
    proxy.down = True
    page.goto(proxy.url)
    expect(heading(page, OFFLINE_TITLE)).to_be_visible()
    expect(figures).to_have_text(wanted)
    expect(page.locator(".sizes")).to_contain_text("8×8")
