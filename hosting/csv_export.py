"""Members and their results, as CSV for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery

from accounts.models import User
from dailies.models import Result
from games.models import Run
from games.names import mode_name
from rankings.models import Entry

_BATCH = 500
_MONTH = "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?|(nov|dec)(ember)?"
_READ_AS_A_VALUE = re.compile(rf"true|false|({_MONTH})[\W_]?\d[\d\W]*", re.IGNORECASE)
Row = Iterable[object]


def as_text(name: str) -> str:
    """With an apostrophe first, where a spreadsheet would see a formula, a number, a date or a truth value."""
    return name if name[:1].isalpha() and not _READ_AS_A_VALUE.fullmatch(name) else f"'{name}"


def players() -> Iterator[Row]:
    yield "username", "joined", "last_run_begun", "in_rankings", "barred", "runs", "dailies", "longest_streak"
    runs = Run.objects.recorded().scored()
    users = User.objects.annotate(runs=_count(runs), dailies=_count(Result.objects.all()))
    begun = Run.objects.played_here().filter(player__user=OuterRef("pk"))
    last_run = begun.order_by("-created_at").values("created_at")[:1]
    columns = ["player__rankings_opt_in", "player__barred", "runs", "dailies", "player__streak__longest"]
    rows = users.annotate(last_run=Subquery(last_run)).values_list(
        "pk", "username", "date_joined", "last_run", *columns
    )
    for name, joined, played, opted_in, barred, *counts in _in_batches(rows):
        yield as_text(name), joined, played, bool(opted_in), bool(barred), *(count or 0 for count in counts)


def results() -> Iterator[Row]:
    yield "username", "mode", "daily", "score", "top_tile", "moves", "ended", "status", "assisted", "listed"
    runs = Run.objects.recorded().scored().filter(player__user__isnull=False)
    listed = Entry.objects.listed().filter(pk=OuterRef("pk"))
    columns = ["puzzle", "score", "top_tile", "move_count", "ended_at", "status", "assisted", "listed"]
    rows = runs.annotate(listed=Exists(listed)).values_list("pk", "player__user__username", "mode", *columns)
    for name, mode, *figures in _in_batches(rows):
        yield as_text(name), mode_name(mode), *figures


def _count(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.filter(player__user=OuterRef("pk")).values("player").annotate(n=Count("pk")).values("n"))


def _in_batches(rows: QuerySet[Any, Any]) -> Iterator[tuple[Any, ...]]:
    """Each row without its key, which comes first. No query stays open while a slow client reads."""
    rest = rows = rows.order_by("pk")
    while batch := list(rest[:_BATCH]):
        yield from (row[1:] for row in batch)
        rest = rows.filter(pk__gt=batch[-1][0])


def as_csv(rows: Iterator[Row]) -> Iterator[str]:
    yield "\ufeff"  # Without it, Excel does not read UTF-8.
    while batch := list(islice(rows, _BATCH)):
        text = io.StringIO()
        csv.writer(text).writerows(map(_cell, row) for row in batch)
        yield text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.strftime("%Y-%m-%d %H:%M:%S") if isinstance(value, datetime) else value
