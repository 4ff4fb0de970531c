"""A club's boards. They are read from the runs, in a number of queries that does not grow with the club."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Case, Count, Exists, F, IntegerField, Max, OuterRef, Q, Subquery, Sum, When, Window
from django.db.models.functions import RowNumber

from clubs.models import Club
from clubs.visibility import Viewer, counted_runs
from dailies import clock
from dailies.models import Grace
from games.engine import puzzle_number
from games.models import Run, Status

WEEK = timedelta(weeks=1)


@dataclass(frozen=True)
class Row:
    player_id: int
    username: str
    streak: int = 0
    status: str | None = None  # Of their recorded run of the day's puzzle, whether or not it counts.
    rank: int | None = None
    score: int | None = None
    run_id: UUID | None = None
    days: int = 0
    time_zone: str = "UTC"
    has_grace: bool = False  # A change of time zone skipped the day's puzzle, which stays open for them.

    def can_still_finish(self, puzzle: int, now: datetime) -> bool:
        if self.status:
            return self.status == Status.PLAYING
        return self.has_grace or clock.puzzle_at(now, ZoneInfo(self.time_zone)) <= puzzle


class Board(NamedTuple):
    rows: list[Row]
    absent: list[Row]  # Members with no result that counts.


class Place(NamedTuple):
    """Where the viewer stands in one club on one Daily."""

    club_id: UUID
    name: str
    members: int
    played: int
    rank: int | None


def ranks(scores: Iterable[int]) -> list[int]:
    """For scores from the highest down. Equal ones share a rank."""
    first_at: dict[int, int] = {}
    return [first_at.setdefault(score, position) for position, score in enumerate(scores, 1)]


def daily(viewer: Viewer, club: Club, puzzle: int) -> Board:
    results = viewer.results(club).filter(puzzle=puzzle).order_by("-score", "ended_at", "player")
    status = Run.objects.recorded().filter(player=OuterRef("player"), puzzle=puzzle).values("status")
    graces = Grace.objects.filter(player=OuterRef("player"), puzzle=puzzle, until__gt=viewer.daily_status.now)
    member_fields = {"status": Subquery(status), "time_zone": F("player__time_zone"), "has_grace": Exists(graces)}
    return _board(viewer, club, results.values("player_id", "score", run_id=F("pk")), **member_fields)


def in_week(mode: str, monday: date) -> Q:
    """Dailies go by the puzzles' own dates, so that every time zone adds up the same seven.

    Other modes go as in the rankings: the week is UTC's, and a run's time is that of its last move.
    """
    if mode == "daily":
        return Q(puzzle__range=(first := puzzle_number(monday), first + 6))
    start = datetime.combine(monday, time.min, UTC)
    # The condition on `ended_at` follows from the others, and lets an index skip older runs.
    return Q(mode=mode, last_move_at__gte=start, last_move_at__lt=start + WEEK, ended_at__gte=start)


def daily_totals(viewer: Viewer, club: Club, monday: date) -> Board:
    results = viewer.results(club).filter(in_week("daily", monday)).values("player")
    totals = results.annotate(total=Sum("score"), days=Count("pk"), last=Max("ended_at"))
    rows = totals.order_by("-total", "last", "player").values_list("player", "total", "days")
    return _board(
        viewer, club, [{"player_id": player, "score": int(total), "days": days} for player, total, days in rows]
    )


def bests(viewer: Viewer, club: Club, mode: str, monday: date) -> Board:
    results = viewer.results(club).filter(in_week(mode, monday))
    order = ["-score", "last_move_at", "player"]
    best = results.alias(nth=Window(RowNumber(), partition_by="player", order_by=order[:2])).filter(nth=1)
    return _board(viewer, club, best.order_by(*order).values("player_id", "score", run_id=F("pk")))


def _board(viewer: Viewer, club: Club, results: Iterable[Any], **member_fields: Any) -> Board:
    """`results` are the fields of a Row, best first."""
    alive = When(player__streak__lapses_at__gt=viewer.daily_status.now, then="player__streak__current")
    streak = Case(alive, default=0, output_field=IntegerField())
    members = viewer.active_members().filter(club=club).order_by("player__user__folded_name")
    fields = members.values("player_id", username=F("player__user__username"), streak=streak, **member_fields)
    absent = {member["player_id"]: Row(**member) for member in fields}
    found = [result for result in results if result["player_id"] in absent]  # One may have joined in between.
    placed = zip(found, ranks(result["score"] for result in found), strict=True)
    rows = [replace(absent.pop(result["player_id"]), rank=rank, **result) for result, rank in placed]
    return Board(rows, list(absent.values()))


def places(viewer: Viewer, puzzle: int) -> list[Place]:
    """In each of the viewer's clubs, oldest first."""
    if not viewer.player.is_member:
        return []
    score = Subquery(counted_runs().filter(player=OuterRef("player"), puzzle=puzzle).values("score"))
    rows = (
        viewer.active_members().order_by("club__created_at", "club").values_list("club", "club__name", "player", score)
    )
    return [
        _place(club_id, name, {row[2]: row[3] for row in members}, viewer.player.pk)
        for (club_id, name), members in groupby(rows, lambda row: row[:2])
    ]


def _place(club_id: UUID, name: str, scores: dict[int, int | None], player_id: int) -> Place:
    played, own = [score for score in scores.values() if score is not None], scores[player_id]
    rank = None if own is None else 1 + sum(score > own for score in played)
    return Place(club_id, name, len(scores), len(played), rank)
