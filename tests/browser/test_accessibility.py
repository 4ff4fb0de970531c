"""axe in the other themes, light and dark, and the contrast of every tile. test_layout.py walks every page."""

from itertools import pairwise
from math import dist

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.template import engines

from accounts.models import Player, Token
from coach.reviews import asking
from dailies.models import ShareLink
from games import bot_scores
from tests.browser.conftest import PHONE
from tests.browser.playing import click, open_page, press
from tests.helpers import LAST_MOVE, act, legal_moves, make_member, play_out, start, work

THEMES = Player.Theme.values
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
RUN_AXE = "async (options) => (await axe.run(options)).violations"
FOR_MEMBERS = """/ /play/classic/ /play/relaxed/ /play/sprint/ /trophies/ /stats/ /settings/ /help/ /help/bots/
    /dailies/ /dailies/1/ /rankings/ /rankings/sprint/ /rankings/daily/ /rankings/yours/ /no-such-page/
    /learn/ /training/ /accounts/password/change/ /accounts/email/ /accounts/logout/"""
# What fades in and out would have its contrast judged by whichever frame axe happened on.
AT_FULL_STRENGTH = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".sash, .passing, .stage > .notices > :first-child { opacity: 1 !important }");
  document.adoptedStyleSheets.push(sheet);
}"""


def violations(page, **rules_by_scheme):
    """What axe finds on the page. Dark changes only colours, so by default only their rules run again."""
    page.evaluate(AT_FULL_STRENGTH)
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = []
    for scheme, rules in (rules_by_scheme or {"light": RULES, "dark": COLOUR_RULES}).items():
        page.emulate_media(color_scheme=scheme)
        results = page.evaluate(RUN_AXE, {"runOnly": rules, "resultTypes": ["violations"]})
        found += [(page.url, scheme, v["id"], n["html"][:120]) for v in results for n in v["nodes"]]
    return found


def violations_at(page, paths):
    found = []
    for path in paths:
        open_page(page, path)
        found += violations(page)
    return found


@pytest.mark.parametrize("theme", ["cards", "karakusa"])
def test_axe_finds_nothing_on_a_members_pages(visit, theme):
    player = make_member("ada", ranked=True, theme=theme)
    play_out(start(make_member("grace", ranked=True), "daily"))
    classic, daily = play_out(start(player, seed=7)), play_out(start(player, "daily"))
    asking.request_review(classic)
    bot_scores.bot_scores_for(daily.seed)
    work()
    work("Reviews", "Seeds for the bots")
    Token.issue(player, "My bot")
    act(run := start(player), legal_moves(run, 60))
    start(player, "relaxed", cells="131072 65536 2048 64 2")
    of_runs = [daily.get_absolute_url(), f"/games/{classic.pk}/replay/", f"/games/{daily.pk}/bots/par/"]
    shared = [f"/rankings/replay/{classic.pk}/", ShareLink.objects.create(run=daily).get_absolute_url()]
    page = visit("/", player, **({} if theme == "cards" else PHONE))
    assert violations_at(page, [*FOR_MEMBERS.split(), *of_runs, *shared]) == []


def test_axe_finds_nothing_on_a_form_with_errors(visit):
    page = visit("/accounts/signup/")
    page.get_by_label("Username").fill("two words")
    page.get_by_label("Password").fill("short")
    click(page, "Sign up")
    assert violations(page) == []


@pytest.mark.parametrize("theme", THEMES)
def test_axe_finds_nothing_in_the_celebration_on_a_locked_board_or_in_a_question(visit, theme):
    player = make_member("ada", theme=theme)
    start(player, cells=LAST_MOVE)
    page = visit("/play/classic/", player, reduced_motion="reduce", **PHONE)
    press(page, "L")
    found = violations(page)
    for button in ("Keep playing", "Undo"):
        click(page, button)
        found += violations(page)
    assert found == []


COLOURS = """() => [...document.querySelectorAll("#ladder .tile")].map((tile) => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    return ["color", "backgroundColor"].map((property) => {
        pen.reset();
        pen.fillStyle = getComputedStyle(tile)[property];
        pen.fillRect(0, 0, 1, 1);
        return [...pen.getImageData(0, 0, 1, 1).data];
    });
})"""


def linear(colour):
    assert colour[3] == 255
    return [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in (c / 255 for c in colour[:3])
    ]


def mixed(weights, colour):
    return sum(weight * part for weight, part in zip(weights, linear(colour), strict=True))


def contrast(*colours):
    dark, light = sorted(mixed((0.2126, 0.7152, 0.0722), colour) for colour in colours)
    return (light + 0.05) / (dark + 0.05)


def lab(colour):
    to_xyz = [(0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728)]
    x, y, z = (mixed(weights, colour) ** (1 / 3) for weights in to_xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("theme", THEMES)
def test_every_possible_tile_has_a_contrast_of_4_5_and_looks_unlike_its_neighbours(visit, theme, scheme):
    page = visit("/help/", color_scheme=scheme)
    strip = (
        engines["django"].get_template("_tile_row.html").render({"theme": theme, "values": [2 << n for n in range(26)]})
    )
    page.evaluate("(html) => document.body.insertAdjacentHTML('beforeend', `<div id=ladder>${html}</div>`)", strip)
    tiles = page.evaluate(COLOURS)
    assert len(tiles) == 26
    assert [2 << n for n, tile in enumerate(tiles) if contrast(*tile) < 4.5] == []
    # A distance of 2 in CIELAB can just be seen side by side; 12 is plain at a glance.
    assert [2 << n for n, pair in enumerate(pairwise(tiles)) if dist(*(lab(face) for _, face in pair)) < 12] == []
