"""What translation costs an English request, against the same request with Django's translation switched off."""

from functools import partial
from itertools import count

from django.utils import translation
from django.utils.translation import trans_null

from tests.benchmarks.timing import Browser, medians
from tests.helpers import legal_moves, make_member, play_out, start, work

PATHS = ["/", "/play/relaxed/", "/help/", "/rankings/", "/trophies/", "/stats/"]
SWITCHED = ["activate", "deactivate", "get_language_bidi", "get_language_from_request"]
SWITCHED += ["gettext", "ngettext", "npgettext", "pgettext"]
ROUNDS = 200


def test_translation_costs_an_english_request_at_most_two_percent(as_deployed):
    player = make_member("ada", ranked=True)
    play_out(start(player, seed=7))
    work()
    start(player, "relaxed")
    browser, run, revisions = Browser(player), start(player, "huge", seed=7), count()
    moves = legal_moves(run, 2 * ROUNDS)
    off = {name: getattr(trans_null, name) for name in SWITCHED} | {"get_language": lambda: "en"}
    on = {name: getattr(translation._trans, name) for name in off}

    def move():
        revision = next(revisions)
        browser.request(f"/games/{run.pk}/moves/", {"revision": revision, "moves": moves[revision]}, htmx=True)

    def prepare(functions, request):
        vars(translation._trans).update(functions)
        return request

    ratios = {}
    for name, request in {**{path: partial(browser.request, path) for path in PATHS}, "a move": move}.items():
        taken = medians({"off": partial(prepare, off, request), "on": partial(prepare, on, request)}, ROUNDS)
        ratios[name] = round(taken["on"] / taken["off"], 3)
        print(f"{name}: {taken['off']:.2f} ms, {ratios[name]} times")
    assert max(ratios.values()) <= 1.02
