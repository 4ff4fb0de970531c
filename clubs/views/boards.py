"""A club's boards."""

from hashlib import blake2b
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.http import HtmxRequest, Missing
from accounts.links import absolute_url
from accounts.models import Player
from accounts.visitors import player_of
from clubs import boards, periods, standings_text
from clubs.boards import Board, Row
from clubs.models import Club
from clubs.visibility import Viewer
from dailies import clock
from dailies.models import Puzzle
from dailies.status import DailyStatus
from games.engine import puzzle_date
from games.models import BotScores, Status


@require_safe
@login_required
def daily(request: HtmxRequest, club_id: UUID, number: int | None = None) -> HttpResponse:
    """The page polls while its puzzle is open, and gets a 204 if nothing has changed."""
    viewer = Viewer(player_of(request))
    try:
        club = viewer.membership(club_id).club
    except Missing:
        if request.htmx:
            return _redirect_former_member(request, viewer, club_id)
        raise
    context = _day(viewer, club, periods.puzzle(viewer.daily_status, number))
    context["shown"] = blake2b(repr(context).encode(), digest_size=8).hexdigest()
    if request.htmx and request.GET.get("shown") == context["shown"]:
        return HttpResponse(status=204)
    address = absolute_url(request, reverse("play", args=["daily"]))
    context["text"] = standings_text.text(club, context["puzzle"], context["board"], context["waiting"], address)
    return render(request, "clubs/daily.html#day" if request.htmx else "clubs/daily.html", context)


def _redirect_former_member(request: HttpRequest, viewer: Viewer, club_id: UUID) -> HttpResponse:
    """Redirect the whole page, so that none of the club's data stays on screen."""
    if viewer.was_removed_from(club_id):
        messages.warning(request, _("The club's owner has removed you, so you can no longer see it."))
    else:
        messages.warning(request, _("You are no longer in that club, or it has been deleted."))
    return HttpResponseClientRedirect(reverse("clubs"))


def _day(viewer: Viewer, club: Club, puzzle: int) -> dict[str, Any]:
    board, daily_status = boards.daily(viewer, club, puzzle), viewer.daily_status
    live = daily_status.now < clock.closes_at(puzzle)
    absent: dict[str, list[Row]] = {"uncounted": [], "waiting": [], "missed": []}
    for row in board.absent:
        to_come = live and row.can_still_finish(puzzle, daily_status.now)
        absent["uncounted" if row.status == Status.FINISHED else "waiting" if to_come else "missed"].append(row)
    return {
        "club": club,
        "tab": "daily",
        "puzzle": puzzle,
        "date": puzzle_date(puzzle),
        "earlier": puzzle - 1 or None,
        "later": puzzle + 1 if puzzle < _furthest_puzzle(daily_status, board) else None,
        "live": live,
        "board": board,
        "size": len(board.rows) + len(board.absent),
        **absent,
        "own_held": _own_held(viewer.player, Q(puzzle=puzzle)) if absent["uncounted"] else None,
        "par": _par(puzzle),
        "spoils": viewer.why_no_club_replays(puzzle),
        "can_play": daily_status.can_record(puzzle),
        "begun": daily_status.recorded_run(puzzle) is not None,
    }


def _furthest_puzzle(daily_status: DailyStatus, board: Board) -> int:
    """Today's puzzle for the member who is furthest east."""
    zones = {row.time_zone for row in (*board.rows, *board.absent)}
    return max([daily_status.today, *(clock.puzzle_at(daily_status.now, ZoneInfo(zone)) for zone in zones)])


def _own_held(player: Player, on_board: Q) -> UUID | None:
    """Only its own player is told that a score waits for staff."""
    return player.runs.held().filter(on_board).values_list("pk", flat=True).first()


def _par(puzzle: int) -> int | None:
    scores = BotScores.objects.filter(seed__in=Puzzle.objects.filter(number=puzzle).values("seed"))
    return max((line["score"] for line in scores.values_list("lines", flat=True).first() or []), default=None)


@require_safe
@login_required
def weekly(request: HttpRequest, club_id: UUID, board: str, day: str | None = None) -> HttpResponse:
    viewer = Viewer(player_of(request))
    club, totals = viewer.membership(club_id).club, board == "week"
    week = periods.week(viewer.daily_status, day, dated=totals)
    found = boards.daily_totals(viewer, club, week.monday) if totals else boards.bests(viewer, club, board, week.monday)
    context = {"club": club, "tab": board, "week": week, "board": found, "size": len(found.rows) + len(found.absent)}
    context["own_held"] = _own_held(viewer.player, boards.in_week("daily" if totals else board, week.monday))
    return render(request, "clubs/weekly.html", context)
