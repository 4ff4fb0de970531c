"""Set-up and readings that need a site's own settings. `Site.inside` runs them in a process of their own."""
# ruff: noqa: E402

import json
import os
import sys
import uuid
from io import StringIO

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.models import Player, User
from games import log
from games.models import Review, Run
from hosting import sheets
from hosting.models import Invitation, Sheet, Site
from rankings.models import Board, Entry
from tests import large_histories
from tests.helpers import play_record, vectors
from trophies import awarding
from trophies.models import Award

_DERIVED = {
    "rankings.Totals": ["player", "size", "started", "finished", "merges"],
    "rankings.Best": ["player", "kind", "score"],
    "rankings.Standing": ["player", "board", "score"],
    "dailies.Result": ["player", "puzzle", "score"],
    "dailies.Streak": ["player", "played", "current", "longest"],
    "trophies.Award": ["player", "trophy"],
}


def enrol(names, staff=False):
    """Make members who have joined the rankings, and return their session keys. No password is hashed."""
    keys = []
    for name in names:
        user = User.objects.create_user(name, is_staff=staff, is_superuser=staff)
        Player.objects.create(user=user, rankings_offered=True, rankings_opt_in=True)
        (client := Client()).force_login(user)
        keys.append(client.cookies[settings.SESSION_COOKIE_NAME].value)
    return keys


def set_up_as_host():
    Site.objects.create(name="Class 7B", contact="teacher@example.com", announcement="Welcome back.")
    Invitation.objects.create(label="Parents")
    sheets.make(Sheet(label="Class 7B"), ["pupil"])


def pad_out(kilobytes):
    """Copy each run, with a long review each time, until its player's data is this large."""
    for run in list(Run.objects.all()):
        for _ in range(kilobytes // 100):
            run.pk = uuid.uuid4()
            run.save(force_insert=True)
            Review.objects.create(run=run, report={"padding": "x" * 100_000})


def give_past(name, runs, dailies):
    large_histories.give_past(Player.objects.get(user__username=name), runs, dailies)
    if connection.vendor == "postgresql":  # As autovacuum would have by now.
        connection.cursor().execute("ANALYZE")


def give_long_runs(name):
    """Ended runs: a Relaxed of 100,000 moves, two Classics of 10,000 and eighteen of 1,000."""
    player = Player.objects.get(user__username=name)

    def ended(vector, length):
        record = vectors(vector)
        run = play_record(player, {**record, "moves": record["moves"][:length]})
        Run.objects.filter(pk=run.pk).update(status="abandoned", ended_at=run.last_move_at)
        return run.pk

    classics = [ended("long-classic", length) for length in [10_000] * 2 + [1000] * 18]
    past = {"long": ended("long-relaxed", 100_000), "classics": classics}
    cache.clear()
    return past


def give_longest_classic(name):
    """An ended run of 59,540 moves, which makes 65536."""
    run = play_record(Player.objects.get(user__username=name), vectors("long-classic"))
    Run.objects.filter(pk=run.pk).update(status="abandoned", ended_at=run.last_move_at)
    return run.pk


def runs():
    verdicts = dict(Entry.objects.values_list("run", "status"))
    return {
        str(run.pk): {
            "player": run.player_id,
            "mode": run.mode,
            "seed": run.seed,
            "actions": log.actions_of(run),
            "state": run.state,
            "status": run.status,
            "verdict": verdicts.get(run.pk),
        }
        for run in Run.objects.all()
    }


def records():
    """What the site derived from the runs as they were played, and what it derives from them afresh."""

    def read():
        return {name: sorted(apps.get_model(name).objects.values_list(*keys)) for name, keys in _DERIVED.items()}

    kept, trophies = read(), list(Award.objects.values_list("player", "trophy__name"))
    miscounted = [board.key for board in Board.objects.all() if board.size != board.standing_set.count()]
    call_command("rebuild", stdout=StringIO())
    awarding.settle(list(Player.objects.values_list("pk", flat=True)))
    return {"kept": kept, "afresh": read(), "trophies": trophies, "miscounted": miscounted}


def every_row():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label: list(model._base_manager.order_by("pk").values_list()) for model in models}


def slips(sheet):
    return sheets.passwords(Sheet.objects.get(pk=sheet))


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2])), default=str))
