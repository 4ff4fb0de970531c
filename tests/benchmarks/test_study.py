"""How soon the study board has a new position's figures, and how a very long review opens and scrubs."""

# ruff: noqa: F811 (the browser fixtures are imported)

import random
import time
from statistics import median, quantiles

import pytest

from coach.positions.codes import code_of
from games.engine import Record, states
from games.models import Review
from tests.browser.conftest import PHONE, browser_type_launch_args, visit  # noqa: F401
from tests.coach.reports import FAULTS, report_on
from tests.helpers import play_record, start, vectors
from tests.processes.sites import SET_UPS, Site
from tests.processes.visitor import HTMX, Visitor
from tests.services import wait_until

SETTLE, POLL = 0.08, 0.12  # As in static/js/study/coach-figures.js.
FIRST_PARS = "SELECT count(*) FROM games_yardstick WHERE lines IS NULL"
SCRUB = """() => Array.from({ length: 200 }, (_, step) => {
  const slider = document.getElementById("position"), began = performance.now();
  slider.value = (step * 7919) % slider.max;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  slider.getBoundingClientRect();
  return performance.now() - began;
})"""


def p95(times):
    return quantiles(times, n=20)[-1]


def positions():
    """From all through a game to 65536: 30 at random, and 30 crowded ones, which need the most playouts."""
    game, rng = vectors("long-classic"), random.Random(1)
    boards = [state.cells for state in states(Record("classic", game["seed"], game["moves"])) if not state.locked]
    return rng.sample(boards, 30) + rng.sample([cells for cells in boards if cells.count(0) <= 1], 30)


def seconds_for(visitor, code):
    began = time.monotonic()
    time.sleep(SETTLE)
    while "data-pending" in (text := visitor.get(f"/study/{code}/figures/", HTMX).text):
        time.sleep(POLL)
    assert "would play" in text
    return time.monotonic() - began


@pytest.mark.parametrize("set_up", SET_UPS)
def test_a_new_positions_figures_arrive_within_a_second(set_up):
    codes = list(map(code_of, positions()))
    with Site(set_up, durable=True, quiet=True) as site:
        site.start()
        visitor = Visitor(site)
        seconds_for(visitor, "1200000000000000")  # The coach loads its tables.
        wait_until(lambda: not site.value(FIRST_PARS), 300, "a new site's first Pars")
        times = [seconds_for(visitor, code) for code in codes]
    print(f"\n{set_up}: {len(times)} positions: median {median(times):.2f} s, p95 {p95(times):.2f} s")
    assert p95(times) <= 1


def test_a_review_of_59540_moves_with_3000_faults_opens_and_scrubs_within_a_frame(visit, member):
    run = play_record(member, vectors("long-classic"))
    start(member)
    Review.objects.create(run=run, report=report_on(run, [FAULTS[n % len(FAULTS)] for n in range(3000)]))
    page = visit("/study/", member, **PHONE)
    began = time.monotonic()
    page.goto(f"/games/{run.pk}/replay/?move=59000")
    page.locator("#replay .board[data-move-count='59000']").wait_for()
    opening = time.monotonic() - began
    page.locator("#top-tiles button").first.wait_for()
    seeks = page.evaluate(SCRUB)
    print(f"\nopens in {opening:.1f} s; a jump of the slider: median {median(seeks):.1f} ms, p95 {p95(seeks):.1f} ms")
    assert p95(seeks) <= 17
