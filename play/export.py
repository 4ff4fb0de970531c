"""Everything held about a player, as one JSON document, made a run at a time."""

import json
from collections.abc import Iterator
from typing import Any

from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from accounts.models import Player, User
from dailies.models import ShareLink, Streak
from games import log
from games.engine import Record, resolve
from games.models import Review
from rankings import records

_BATCH = 25  # Each paused download holds this many rows.
_WORKING_FIELDS = {"player_id", "undo_base", "undo_moves", "log_tail", "batch_tail", "queued_at"}


def _dump(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)


def export(player: Player) -> Iterator[str]:
    account = User.objects.filter(player=player).values("username", "email", "date_joined", "last_login")
    head = {
        "format": 1,
        "account": account.first(),
        "player": Player.objects.filter(pk=player.pk).values().get(),
        "stats": records.totals_of(player),
        "bests": records.bests_of(player),
        "streak": Streak.objects.of(player).values("played", "current", "longest").first(),
    }
    yield _dump(head)[:-1]
    for name, rows in _lists(player).items():
        yield from _list(name, _in_batches(rows.order_by("pk")))
    yield from _list("runs", _runs(player))
    yield "}\n"


def _lists(player: Player) -> dict[str, QuerySet[Any, Any]]:
    return {
        "email_addresses": EmailAddress.objects.filter(user__player=player).values("email", "verified"),
        "tokens": player.tokens.values("name", "created_at"),
        "trophies": player.awards.values("trophy__name", "earned_at", "run_id", "revoked", "shown", "seen"),
        "daily_results": player.results.values("puzzle_id", "score", "run_id"),
        "graces": player.graces.values("puzzle", "until"),
        "ranking_entries": player.entries.values(),
        "share_links": ShareLink.objects.filter(run__player=player).values("run_id", "key", "created_at"),
        "reviews": Review.objects.filter(run__player=player).values("run_id", "requested_at", "report"),
    }


def _runs(player: Player) -> Iterator[dict[str, Any]]:
    for run in _in_batches(player.runs.order_by("created_at", "pk")):
        names = [field.attname for field in run._meta.concrete_fields if field.attname not in _WORKING_FIELDS]
        actions = log.actions_of(run)
        record = Record(run.mode, run.seed, resolve(actions))
        yield {
            **{name: getattr(run, name) for name in [*names, "practice"]},
            "actions": actions,
            "record": record.as_json(),
        }


def _in_batches(rows: QuerySet[Any, Any]) -> Iterator[Any]:
    """No cursor stays open between rows: a download may pause for long, and go on in another thread."""
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), _BATCH):
        yield from rows.filter(pk__in=keys[start : start + _BATCH])


def _list(name: str, items: Iterator[object]) -> Iterator[str]:
    yield f',\n"{name}": ['
    for index, item in enumerate(items):
        yield ("," if index else "") + "\n" + _dump(item)
    yield "]"
