"""Everything held about a player, as one JSON document, streamed a few rows at a time."""

import json
from collections.abc import Iterator
from typing import Any

from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, QuerySet

from accounts.models import Mail, Player, User
from background import batched_work
from clubs import player_data
from coach.models import Hint, RunVerdict
from dailies.models import ShareLink, Streak
from games import log
from games.models import Review, Run
from hosting import player_data as hosting
from rankings import records
from rankings.models import Standing, TopTile
from rooms import player_data as room_data

_RUNS = "runs"
_BATCH = 25  # Each paused download holds this many rows.
_ACCOUNT_FIELDS = ["username", "email", "date_joined", "last_login", "refused_name", "must_change_password"]
_ACCOUNT_FIELDS += ["is_active", "is_staff", "is_superuser"]
_WORKING_FIELDS = {"player_id", "undo_base", "undo_moves", "log_tail", "batch_tail", "queued_at"}


def _dump(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)


def export(player: Player) -> Iterator[str]:
    yield _dump(_head(player))[:-1]
    for name, rows in {**_lists(player), _RUNS: player.runs.all()}.items():
        yield f',\n"{name}": ['
        yield from _list(name, rows)
        yield "]"
    yield "}\n"


def _head(player: Player) -> dict[str, Any]:
    account = User.objects.filter(player=player).values(*_ACCOUNT_FIELDS)
    return {
        "format": 1,
        "account": account.first(),
        "player": Player.objects.filter(pk=player.pk).values().get(),
        "stats": records.totals_of(player),
        "bests": records.bests_of(player),
        "streak": Streak.objects.of(player).values("played", "current", "longest").first(),
    }


def _lists(player: Player) -> dict[str, QuerySet[Any, Any]]:
    """A line here is all that a new table needs to join the download."""
    return {
        "email_addresses": EmailAddress.objects.filter(user__player=player).values("email", "verified"),
        "unsent_mail": Mail.objects.filter(user__player=player).values("kind", "address", "new_address", "created_at"),
        "tokens": player.tokens.values("name", "created_at"),
        "trophies": player.awards.values(
            "trophy__name", "earned_at", "run_id", "revoked", "shown", "toast_unread", "seen"
        ),
        "daily_results": player.results.values("puzzle_id", "score", "run_id"),
        "graces": player.graces.values("puzzle", "until"),
        "ranking_entries": player.entries.annotate(hidden=F("run__hidden"), held=F("run__held")).values(),
        "standings": Standing.objects.of(player).values("board_id", "entry_id", "score"),
        "top_tiles": TopTile.objects.filter(player=player).values(),
        "share_links": ShareLink.objects.filter(run__player=player).values("run_id", "key", "created_at", "language"),
        "reviews": Review.objects.filter(run__player=player).values("run_id", "requested_at", "report"),
        "accuracies": player.accuracies.values("run_id", "ended_at", "percent", "like"),
        "verdicts": RunVerdict.objects.filter(run__player=player).values("run_id", "verdict"),
        "drills": player.drills.values("run_id", "move", "fault", "answered_on", "due_on", "misses"),
        "hints": Hint.objects.filter(run__player=player).values("run_id", "cells", "advice"),
        **hosting.lists(player),
        **player_data.lists(player),
        **room_data.lists(player),
    }


def _list(name: str, rows: QuerySet[Any, Any]) -> Iterator[str]:
    """No cursor stays open between pieces: a download may pause for long, and resume in another thread."""
    order = "created_at" if name == _RUNS else "pk"
    rows = rows.order_by(order, "pk")
    # With the player in the filter, SQLite would walk all their runs for each batch.
    source = Run.objects.order_by(order, "pk") if name == _RUNS else rows
    comma = ""
    for keys in batched_work.batches(list(rows.values_list("pk", flat=True)), _BATCH):
        batch = source.filter(pk__in=keys)
        if text := ",".join(f"\n{_dump(item)}" for item in (_runs(list(batch)) if name == _RUNS else batch)):
            yield comma + text
            comma = ","


def _runs(runs: list[Run]) -> Iterator[dict[str, Any]]:
    """One at a time, since an imported game's tiles take 20 times the memory of their text."""
    names = [field.attname for field in Run._meta.concrete_fields if field.attname not in _WORKING_FIELDS]
    for run, actions in zip(runs, log.actions_of_each(runs), strict=True):
        fields = {name: getattr(run, name) for name in [*names, "practice"]}
        yield fields | {"actions": actions, "record": log.record_of(run, actions).as_json()}
