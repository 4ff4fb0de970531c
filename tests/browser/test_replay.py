"""The replay page as a place to study."""

import re
from functools import cache

import pytest
from playwright.sync_api import expect

from coach.analysis.review import review
from coach.reports.lit_squares import lit_squares
from coach.reports.texts import sentence_of
from games import log
from games.engine import Record, replay, states
from games.models import Review
from tests.browser.conftest import PHONE
from tests.browser.playing import click
from tests.browser.test_accessibility import violations
from tests.coach.reports import first_release
from tests.helpers import play_out, start, work

CONTROLS = """() => [...document.querySelectorAll("main :is(button, input, select, svg.chart)")].map((element) => {
  const { x, y, width } = element.getBoundingClientRect();
  return [x, y, width];
})"""
ARROWS = """() => Object.fromEntries([...document.querySelectorAll("#replay [data-way]")]
  .filter((arrow) => arrow.getBoundingClientRect().width).map(({ dataset }) => [dataset.way, dataset.grade]))"""

CUT = """() => [...document.querySelectorAll("html, .standing, .standing > *, main button:not(.square)")]
  .filter((element) => element.scrollWidth > element.clientWidth + 1).map((element) => element.id || element.tagName)"""

review_once = cache(review)


@pytest.fixture
def run(transactional_db, member):
    run = play_out(start(member, seed=7))
    Review.objects.create(run=run, report=review_once(log.record_of(run)))
    member.awards.update(shown=True)
    return run


@pytest.fixture
def mistakes(run):
    found = [fault for fault in Review.objects.get().report["faults"] if fault["grade"] != "inaccuracy"]
    assert len(found) >= 2
    return found


def address(run, move_count=None):
    return f"/games/{run.pk}/replay/" + ("" if move_count is None else f"?move={move_count}")


def shows(page, run, move_count, line=""):
    state = replay(Record(run.mode, run.seed, log.record_of(run).moves[:move_count] + line))
    expect(page.locator("#replay .board")).to_have_attribute("data-cells", ",".join(map(str, state.cells)))
    expect(page.get_by_role("slider")).to_have_value(str(move_count))
    expect(page).to_have_url(re.compile(rf"\?move={move_count}$"))


def test_no_control_moves_through_good_moves_faults_and_the_end(visit, member, run, mistakes):
    first = mistakes[-2]["move"] - 20
    page = visit(address(run, first), member, reduced_motion="reduce", **PHONE)
    before = page.evaluate(CONTROLS)
    places = page.evaluate(f"""() => Array.from({{ length: {run.move_count - first} }}, () => {{
      document.getElementById("forward").click();
      return ({CONTROLS})();
    }})""")
    assert [move for move, place in enumerate(places, first + 1) if place != before] == []
    shows(page, run, run.move_count)


def test_a_reload_and_back_from_try_from_here_find_the_same_move(visit, member, run):
    page = visit(address(run), member)
    page.get_by_role("slider").fill("50")
    page.reload()
    shows(page, run, 50)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("t")
    click(page, "Same tiles")
    expect(page.locator("#board")).to_have_attribute("data-move-count", "51")
    page.go_back()
    shows(page, run, 51)


def test_try_from_here_on_a_daily_leads_back_to_that_move(visit, member):
    daily = play_out(start(member, "daily"))
    page = visit(address(daily, 20), member, **PHONE)
    click(page, "Try from here")
    click(page, "Same tiles")
    click(page, "Back to review")
    shows(page, daily, 20)


@pytest.mark.parametrize(("width", "height"), [(375, 553), (390, 664), (667, 375), (1280, 720)])
def test_the_board_the_controls_and_the_review_are_in_view(visit, member, run, mistakes, width, height):
    page = visit(address(run, mistakes[0]["move"] - 1), member, viewport={"width": width, "height": height})
    for selector in ("#replay .board", "#play", "#position", "#remark", "#better-way"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    Review.objects.all().delete()
    page.reload()
    expect(page.get_by_role("button", name="Review this run")).to_be_in_viewport(ratio=1)


def test_buttons_keys_and_the_graph_go_from_mistake_to_mistake(visit, member, run, mistakes):
    page, (first, second, *_) = visit(address(run, 0), member), mistakes
    expect(page.get_by_role("button", name="Previous mistake")).to_be_disabled()
    click(page, "Next mistake")
    shows(page, run, first["move"] - 1)
    assert page.evaluate(ARROWS) == {first["played"]: first["grade"], first["better"]: "best"}
    expect(page.locator("#remark")).to_contain_text(sentence_of(first["why"]), use_inner_text=True)
    for key, fault in [("n", second), ("Shift+P", first)]:
        page.keyboard.press(key)
        shows(page, run, fault["move"] - 1)
    ticks = "".join(tick.get_attribute("d") for tick in page.locator("#ticks :not([data-letter=i])").all())
    assert sorted(int(at) + 1 for at in re.findall(r"M(\d+)", ticks)) == [fault["move"] for fault in mistakes]
    page.get_by_text("Figures", exact=True).click()
    page.locator("#danger circle").last.click()
    shows(page, run, mistakes[-1]["move"] - 1)


def test_the_coachs_line_plays_from_a_mistake_and_gives_the_run_back(visit, member, run, mistakes):
    at, line = mistakes[0]["move"] - 1, mistakes[0]["line"]
    page = visit(address(run, at), member)
    page.keyboard.press("c")
    expect(page.locator("#at")).not_to_have_text(str(at))
    page.keyboard.press("End")
    shows(page, run, at, line)
    expect(page.locator(".standing")).to_contain_text(f"Coach: {len(line)} of {len(line)}", use_inner_text=True)
    page.keyboard.press("Escape")
    shows(page, run, at)
    click(page, "Show the better way")
    page.get_by_role("slider").fill("3")
    shows(page, run, 3)
    expect(page.get_by_role("button", name="Go to the costliest move")).to_be_visible()


def test_one_tap_on_a_result_brings_its_review_at_the_costliest_turning_point_with_tiles_lit(visit, member):
    page = visit(play_out(start(member, seed=7)).get_absolute_url(), member, **PHONE)
    click(page, "Review")
    expect(page.get_by_role("progressbar", name="Review")).to_be_visible()
    work("Reviews")
    costliest = max(Review.objects.get().report["turning_points"], key=lambda point: point["loss"])
    expect(page.locator("#replay .board")).to_have_attribute("data-cells", ",".join(map(str, costliest["cells"])))
    lit = lit_squares(costliest)
    expect(page.locator("#replay [data-lit]")).to_have_count(len(lit.good + lit.bad))


def test_fresh_tiles_begin_from_the_board_on_show(visit, member, run):
    page = visit(address(run, 50), member)
    shows(page, run, 50)
    cells = page.locator("#replay .board").get_attribute("data-cells")
    click(page, "Try from here")
    click(page, "Fresh tiles")
    expect(page.locator("#board")).to_have_attribute("data-cells", cells)


def test_any_move_opens_on_the_study_board_whose_arrow_leads_back(visit, member, run):
    page = visit(address(run), member)
    page.get_by_role("slider").fill("30")
    cells = page.locator("#replay .board").get_attribute("data-cells")
    click(page, "Study this position")
    expect(page.locator("#study .board")).to_have_attribute("data-cells", cells)
    page.get_by_role("link", name="Back", exact=True).click()
    shows(page, run, 30)


def test_a_top_tiles_button_goes_to_the_move_that_made_it(visit, member, run):
    made = next(state for state in states(log.record_of(run)) if state.top_tile == run.top_tile)
    page = visit(address(run), member)
    click(page, f"The first {run.top_tile}, at move {made.move_count}")
    shows(page, run, made.move_count)


def test_the_back_arrow_leads_to_the_board_that_the_replay_was_opened_from(visit, rival):
    play_out(start(rival, seed=7))
    work()
    page = visit("/rankings/classic/", **PHONE)
    page.locator("a[href*='/rankings/replay/']").first.click()
    page.wait_for_url("**/rankings/replay/**")  # Until its script has loaded, the arrow leads to the first board.
    click(page, "Back")
    expect(page).to_have_url(re.compile("/rankings/classic/$"))


def test_nothing_is_cut_at_a_large_font(visit, member, run):
    page = visit(address(run), member, **PHONE)
    page.evaluate("document.documentElement.style.fontSize = '32px'")
    assert page.evaluate(CUT) == []


def test_a_review_of_the_first_release_can_be_stepped_through_and_redone(visit, member, run, mistakes):
    Review.objects.update(report=first_release(Review.objects.get().report))
    page, first = visit(address(run, 0), member), mistakes[0]
    click(page, "Next mistake")
    assert page.evaluate(ARROWS) == {first["played"]: first["grade"], first["better"]: "best"}
    click(page, "Review again")
    expect(page.get_by_role("progressbar", name="Review")).to_be_visible()
    assert page.evaluate(ARROWS) == {}
    work("Reviews")
    expect(page.locator("#better-way")).to_be_visible()


def test_axe_finds_nothing_at_a_mistake_or_in_the_list_of_keys(visit, member, run, mistakes):
    page = visit(address(run, mistakes[0]["move"] - 1), member, viewport={"width": 320, "height": 568})
    assert (violations(page), page.evaluate("document.documentElement.scrollWidth")) == ([], 320)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    assert violations(page) == []
