"""What a move request costs beside a bare view, and beside itself in a batch or late in a run.

It calls the whole middleware stack, and compares the medians of interleaved rounds.
"""

import uuid
from functools import partial
from itertools import count

import pytest
from django.db import connection, models, transaction
from django.http import HttpResponse
from django.template import engines
from django.test.utils import isolate_apps
from django.urls import path

from accounts.models import Player
from accounts.visitors import player_id_of
from config import urls
from games.models import Run
from tests.benchmarks.timing import Browser, medians
from tests.helpers import make_member, play_record, vectors

ROUNDS = 400
RECORD = vectors("long-relaxed")
CELLS = engines["django"].from_string(
    '<div id="board">{% for cell in cells %}<div class="tile" data-value="{{ cell }}"></div>{% endfor %}</div>'
)

with isolate_apps("games"):

    class BareRun(models.Model):  # noqa: DJ008
        id = models.UUIDField(primary_key=True, default=uuid.uuid4)
        owner = models.IntegerField()
        cells = models.JSONField()
        revision = models.IntegerField(default=0)

        class Meta:
            app_label = "games"


def bare(request, run_id):
    """The session, a row lock, a save and 16 cells, on a table with nothing else in it."""
    owner = player_id_of(request)
    with transaction.atomic():
        run = BareRun.objects.select_for_update().get(pk=run_id, owner=owner)
        run.cells, run.revision = run.cells[::-1], int(request.POST["revision"]) + 1
        run.save()
    return HttpResponse(CELLS.render({"cells": run.cells}))


urlpatterns = [path("bare/<uuid:run_id>/", bare), *urls.urlpatterns]


@pytest.fixture
def bare_table(as_deployed, settings):
    settings.ROOT_URLCONF = __name__
    with connection.schema_editor() as editor:
        editor.create_model(BareRun)
    yield
    with connection.schema_editor() as editor:
        editor.delete_model(BareRun)


def moving(player, record, first, size, again_after=None):
    """A job that sends the record's next `size` moves; `again_after` rounds take it back to where it began."""
    run = play_record(player, {**record, "moves": record["moves"][:first]})
    browser, turns = Browser(player), count()

    def prepare():
        turn = next(turns) % (again_after or ROUNDS)
        if turn == 0:
            Run.objects.get(pk=run.pk).chunks.filter(start__gte=run.revision - len(run.log_tail)).delete()
            run.save()
        at = first + turn * size
        form = {"revision": at, "moves": record["moves"][at : at + size], "batch": uuid.uuid4().hex}
        form |= {"version": 2, "owner": player.pk, "finish": 0}
        return partial(browser.request, f"/games/{run.pk}/moves/", form, htmx=True)

    return prepare


@pytest.mark.parametrize("who", ["guest", "member"])
def test_a_move_costs_little_more_than_a_bare_view(bare_table, who):
    names = count()
    player = Player.objects.create if who == "guest" else lambda: make_member(f"p{next(names)}")
    url = f"/bare/{BareRun.objects.create(owner=(owner := player()).pk, cells=list(range(16))).pk}/"
    browser, classic = Browser(owner), vectors("long-classic")
    jobs = {
        "bare view": lambda: partial(browser.request, url, {"revision": 1}, htmx=True),
        "one move": moving(player(), classic, 500, 1),
        "ten moves": moving(player(), classic, 500, 10),
        "move 100": moving(player(), RECORD, 100, 1, again_after=64),
        "move 100,000": moving(player(), RECORD, 100_000, 1, again_after=64),
    }
    ms = medians(jobs, ROUNDS)
    ratios = [
        ms[a] / ms[b] for a, b in [("one move", "bare view"), ("ten moves", "one move"), ("move 100,000", "move 100")]
    ]
    print(f"\n{connection.vendor}, {who}:", {name: round(taken, 2) for name, taken in ms.items()}, "ms")
    print("one move / bare {:.2f}, ten / one {:.2f}, move 100,000 / move 100 {:.2f}".format(*ratios))
    assert [ratio <= target for ratio, target in zip(ratios, (1.2, 1.3, 1.2), strict=True)] == [True] * 3
