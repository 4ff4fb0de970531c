"""How much offline play a browser loses when it is killed, as by a flat battery.

It plays with `serve` stopped, and kills all of Chromium straight after the last key. It does not cut the power.
"""

import time

from tests.browser.conftest import PHONE, browser_type_launch_args  # noqa: F401
from tests.browser.persistent_profile import browser_with_profile, kill_browser
from tests.browser.playing import KEYS, click, on_screen, saved, stocked
from tests.helpers import legal_moves
from tests.processes.sites import Site

SECONDS = 100
PAUSE = 0.2


def test_a_browser_killed_after_100_s_offline_loses_at_most_the_last_second(
    browser_type,
    browser_type_launch_args,  # noqa: F811
    tmp_path,
):
    with Site(clock=None, quiet=True) as site:
        site.start("web")
        options = {"base_url": site.url, "service_workers": "allow", **PHONE}
        with browser_with_profile(browser_type, browser_type_launch_args, tmp_path, **options) as phone:
            (page := phone.pages[0]).goto("/play/huge/")
            click(page, "New game")
            stocked(page)
            page.wait_for_function("() => navigator.serviceWorker.controller")
            saved(page)
            site.stop()
            moves, pressed_at = iter(legal_moves(on_screen(page), 1000)), []
            end = time.monotonic() + SECONDS
            while time.monotonic() < end:
                time.sleep(PAUSE)
                page.keyboard.press(KEYS[next(moves)])
                pressed_at.append(time.monotonic())
            kill_browser(tmp_path)

        with browser_with_profile(browser_type, browser_type_launch_args, tmp_path, **options) as phone:
            (page := phone.pages[0]).goto("/play/huge/")
            kept = on_screen(page).move_count

    lost = pressed_at[kept:]
    seconds = pressed_at[-1] - lost[0] if lost else 0
    print(f"\n{kept} of {len(pressed_at)} moves kept; the last {seconds:.2f} s were lost")
    assert seconds <= 1
