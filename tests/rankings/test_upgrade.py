"""What release 1.1.0 stored about hidden, held, reported and deleted scores."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games import showing
from games.models import Run
from hosting.models import Check, Report
from rankings.models import Relisting

BEFORE = {"hosting": "0001_initial", "rankings": "0007_latest_entries"}
pytestmark = [pytest.mark.slow, pytest.mark.both_databases]


@pytest.fixture
def old(transactional_db):
    """The models, with entries, checks and reports as that release had them."""
    executor = MigrationExecutor(connection)
    executor.migrate(list(BEFORE.items()))
    applied = MigrationExecutor(connection).loader.applied_migrations
    yield executor.loader.project_state([key for key in applied if key in executor.loader.graph.nodes]).apps
    call_command("migrate", verbosity=0)


def test_scores_that_were_hidden_stay_so_and_staff_keep_their_records(old):
    def create(model, **fields):
        return old.get_model(model).objects.create(**fields)

    def player(name, **fields):
        return create("accounts.Player", user=create("accounts.User", username=name, folded_name=name, **fields))

    def run(owner, score, **fields):
        ended = {"status": "finished", "ended_at": now, "created_at": now + timedelta(seconds=score), "move_count": 100}
        return create("games.Run", player=owner, mode="classic", seed=1, cells=[], score=score, **ended, **fields)

    def entry(owner, score, **fields):
        figures = {"mode": "classic", "score": score, "played_at": now, "status": "verified"}
        return create("rankings.Entry", run=run(owner, score), player=owner, **figures | fields)

    now, board = timezone.now(), create("rankings.Board", key="classic:all")
    ada, bea, cy, inactive = player("ada"), player("bea"), player("cy"), player("dee", is_active=False)
    plain, held = entry(ada, 1), entry(ada, 2, held=True)
    entry(ada, 3, hidden=True)
    entry(ada, 4, status="rejected", reason="undo")
    create("hosting.Check", entry=held, finding="par", queued_at=None)
    create("hosting.Report", reporter=bea, player=ada, name="ada", entry=plain)
    for score, unranked in [(5, "not_opted_in"), (6, "deleted"), (7, "not_opted_in")]:
        run(bea, score, unranked=unranked)
    create("rankings.Relisting", player=entry(cy, 8).player, erase_up_to=now)
    for row in (plain, entry(inactive, 9)):
        create("rankings.Standing", board=board, player=row.player, entry=row, score=row.score, place=row.score)

    call_command("migrate", verbosity=0)

    assert sorted(Run.objects.filter(showing.shown()).values_list("score", flat=True)) == [1, 7]
    assert Check.objects.held().get().run.score == 2
    assert Report.objects.get().run.score == 1
    assert Check.objects.pending().filter(run=plain.pk).exists()
    assert Relisting.objects.filter(player=inactive.pk).exists()
