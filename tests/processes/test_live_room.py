"""A host's screen and three phones play two rounds under `serve`, with all that can go wrong in a class."""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from games.engine import Record, replay
from tests.browser.conftest import PHONE, USUAL
from tests.browser.playing import cells, click, press, saved
from tests.browser.rooms import has_board, reaches, rows
from tests.processes.sites import Site

COUNTDOWN_SECONDS, GRACE_SECONDS = 5, 2
# Every second direction is at right angles to the last, so most of them move something.
MOVES = "LDRDLDRULDRD"


@pytest.fixture
def site():
    with Site() as site:
        yield site.start("web")


@pytest.fixture
def open_page(browser, site):
    """Each page has a browser of its own, whose date is weeks away from the site's."""
    faults = []
    with ExitStack() as contexts:

        def open_page(path, **options):
            context = browser.new_context(base_url=site.url, reduced_motion="reduce", **USUAL, **options)
            contexts.callback(context.close)
            context.on("weberror", lambda fault: faults.append(str(fault.error)))
            page = context.new_page()
            page.goto(path)
            return page

        yield open_page
    assert faults == []


def join(page, nickname):
    page.get_by_label("Your nickname").fill(nickname)
    click(page, "Join")
    expect(page.locator("[aria-current]").first).to_have_attribute("data-nickname", nickname)
    return page


def start_round(site, screen, button):
    click(screen, button)
    reaches(screen, "counting")
    site.skip(COUNTDOWN_SECONDS)


def play(phone, moves):
    has_board(phone)
    press(phone, moves)


def score_on(phone):
    return int(phone.get_attribute("#board", "data-score"))


def replayed(screen, code):
    """The standings that come of playing each player's recorded moves again."""
    viewer = screen.request.get(f"/r/{code}/me/").json()
    names = {str(row["seat"]): row["nickname"] for row in viewer["snapshot"]["standings"]}
    scores = {}
    for seat, address in viewer["results"]["replays"].items():
        page = screen.request.get(address).text()
        record = json.loads(page.partition('id="record" type="application/json">')[2].partition("</script>")[0])
        scores[names[seat]] = replay(Record(record["mode"], record["seed"], record["moves"])).score
    return scores


def assert_all_end_with(scores, pages, code):
    for page in pages:
        reaches(page, "ended")
    standings = rows(pages[0])
    assert dict(standings) == scores
    assert [score for _, score in standings] == sorted(scores.values(), reverse=True)
    assert [rows(page) for page in pages] == [standings] * len(pages)
    assert replayed(pages[0], code) == scores


def test_every_screen_ends_each_round_with_the_standings_that_the_runs_replay_to(site, open_page):
    screen = open_page("/clubs/", viewport={"width": 1280, "height": 720})
    click(screen, "Open a room")
    code = screen.get_attribute("#room", "data-code")
    screen.goto(f"/r/{code}/screen/")
    ana = join(open_page(f"/r/{code}/", **PHONE), "Ana")
    ben = open_page("/", **PHONE)
    click(ben, "Friends")
    ben.get_by_label("Got a code?").fill(f"{code[:3]} {code[3:]}".lower())
    click(ben, "Join")
    join(ben, "Ben")
    expect(screen.locator("[data-nickname]")).to_contain_text(["Ana", "Ben"])

    # Round 1: Ana reloads, Cy joins late, the server restarts, and the host ends the round.
    start_round(site, screen, "Start the round")
    play(ana, MOVES)
    before = cells(ana)
    ana.reload()
    has_board(ana)
    assert cells(ana) == before
    cy = join(open_page(f"/r/{code}/", **PHONE), "Cy")
    play(cy, MOVES)
    site.stop()
    play(ben, MOVES * 2)
    site.start("web")
    play(ana, MOVES * 2)
    phones = {"Ana": ana, "Ben": ben, "Cy": cy}
    for phone in phones.values():
        saved(phone)
    first = {name: score_on(phone) for name, phone in phones.items()}
    for name, score in first.items():
        expect(screen.locator(f"[data-nickname={name}]")).to_have_attribute("data-score", str(score))
    click(screen, "Host's tools")
    click(screen, "End the round now")
    assert_all_end_with(first, [screen, ana, ben, cy], code)

    # Round 2: Cy is removed, Ben drops off, and the clock ends the round.
    screen.get_by_label("5 min").check()
    start_round(site, screen, "Again")
    for phone in phones.values():
        play(phone, MOVES)
        saved(phone)
    second = {"Ana": score_on(ana), "Ben": score_on(ben)}
    counted = int(ben.get_attribute("#board", "data-move-count"))
    ben.context.set_offline(True)
    play(ben, MOVES)
    played = int(ben.get_attribute("#board", "data-move-count"))
    click(screen, "Host's tools")
    screen.locator("#seats li", has_text="Cy").get_by_role("button", name="Remove").click()
    screen.locator("#remove").get_by_role("button", name="Remove").click()
    expect(cy.get_by_role("heading", name="The host removed you from this room.")).to_be_visible()
    site.skip(5 * 60 + GRACE_SECONDS)
    reaches(screen, "ended")
    ben.context.set_offline(False)
    assert_all_end_with(second, [screen, ana, ben], code)

    expect(ben.locator("#late-moves")).to_contain_text(f"your last {played - counted} moves did not reach the server")
    expect(ben.locator("#late-moves")).to_contain_text(f"Moves that counted: {counted},")
    for page in (screen, ana, ben):
        for name, score in second.items():
            expect(page.locator("#table tr", has_text=name).locator(".score")).to_have_text(f"{first[name] + score:,}")
