"""How much the play page makes a phone download."""

# ruff: noqa: F811 (the browser fixtures are imported)

import gzip

from server.backends.static_files import minified
from tests.browser.conftest import PHONE, browser_type_launch_args, visit  # noqa: F401
from tests.browser.playing import press, ready, saved
from tests.helpers import legal_moves, start


def test_all_that_the_play_page_loads_but_fonts_comes_to_55_kb_compressed(visit, member):
    member.theme = "cards"  # The heaviest, with its four suits.
    member.save()
    run = start(member, "relaxed", cells="2 4 8 16 .")
    page, loaded = visit("/healthz", member, **PHONE), {}
    page.on(
        "response", lambda answer: answer.request.method == "GET" and answer.ok and loaded.update({answer.url: answer})
    )
    page.goto("/play/relaxed/")
    ready(page)
    press(page, legal_moves(run, 3))
    saved(page)

    sizes = {
        url: len(gzip.compress(minified(url.partition("/static/")[2], answer.body())))
        for url, answer in loaded.items()
        if answer.request.resource_type != "font"
    }
    print(f"{sum(sizes.values()):,} bytes with gzip, in {len(sizes)} files")
    assert {"", "htmx-2.min.js", "engine.js", "stage.css"} <= {url.rsplit("/", 1)[1] for url in sizes}
    assert sum(sizes.values()) <= 55_000, sizes
