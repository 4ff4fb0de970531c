"""Whether the guided game's warning is on screen in the frame of the key that earned it.

Each key is timed from its event's stamp until the warning is laid out.
"""

# ruff: noqa: F811 (the browser fixtures are imported)

import os
from itertools import islice
from statistics import median

from coach.course.positions import tidy_starts
from coach.habits import slip
from coach.habits.pupils import pupil, turns
from games.engine import DIRECTIONS
from play import flow
from tests.benchmarks.test_page import p95, play_steadily
from tests.browser.conftest import PHONE, browser_type_launch_args, visit  # noqa: F401
from tests.browser.network import assert_agreed
from tests.browser.test_guided import guide_ready

MOVES = 150

# The listener runs after the page's own, so what it sees is drawn in the next frame. A key's time runs from the
# browser's stamp on the event until the page has been styled and laid out.
WATCH = """() => {
  window.keys = [];
  addEventListener("keydown", ({ timeStamp }) => {
    const isShown = document.getElementById("go-on").getBoundingClientRect().width > 0;
    const isLit = board.querySelector("[data-lit=bad]") !== null;
    keys.push({ warned: isShown && isLit, time: performance.now() - timeStamp });
  });
}"""


def keys_with_slips(run):
    """A pupil's moves, each after a slip if the board allows one. Each key comes with whether it is a slip."""
    for state, direction, _ in islice(turns(pupil(5, 1), run.seed, run.state), MOVES):
        if wrong := next((way for way in DIRECTIONS if slip(state.cells, way)), None):
            yield wrong, True
        yield direction, False


def test_a_warning_appears_in_the_same_frame_as_the_key(visit, member):
    run = flow.practise_position(member.pk, tuple(tidy_starts(512)[0]), guide_corner="DL").run
    keys = list(keys_with_slips(run))
    page = visit(run.get_absolute_url(), member, **PHONE)
    guide_ready(page)
    page.evaluate(WATCH)
    play_steadily(page, [key for key, _ in keys])
    assert_agreed(page, run, "".join(key for key, is_slip in keys if not is_slip))

    seen = page.evaluate("keys")
    times = [each["time"] for each, (_, is_slip) in zip(seen, keys, strict=True) if is_slip]
    moves = [each["time"] for each, (_, is_slip) in zip(seen, keys, strict=True) if not is_slip]
    print(
        f"\n{len(times)} slips: warning laid out in {median(times):.1f} ms, p95 {p95(times):.1f} ms; "
        f"a move in {median(moves):.1f} ms, p95 {p95(moves):.1f} ms; load average {os.getloadavg()[0]:.1f}"
    )
    assert len(times) >= 50
    assert all(each["warned"] for each, (_, is_slip) in zip(seen, keys, strict=True) if is_slip)
    assert p95(times) <= 17
