"""Watching a run again: one's own, with its review; a ranked one; or a bot's line."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.http import Forbidden, Missing, whole_number
from accounts.visitors import player_of
from clubs.visibility import Viewer
from coach.positions.codes import SQUARES, code_of
from coach.reviews.panel import Panel
from coach.views.reviews import review_context
from games import log
from games.engine import Record, replay
from games.lookups import own_ended_run
from games.models import BotScores
from games.names import bot_name
from hosting import moderation
from rankings.models import Entry
from rooms import lookups as room_lookups
from rooms.models import Try


def _move_asked_for(request: HttpRequest, record: Record, panel: Panel | None) -> int:
    """The move that the URL names. Otherwise a review opens on its costliest."""
    if not request.GET.get("move"):
        return (panel and panel.costliest) or 0
    return min(whole_number(request.GET["move"], "move"), len(record.moves))


def _watch(request: HttpRequest, record: Record, back_url: str, **context: Any) -> HttpResponse:
    """Far into a long run, the page's script works the position out, and the server shows the first."""
    move_count = _move_asked_for(request, record, panel := context.get("panel"))
    state, total = replay(record.first(move_count if move_count <= log.QUICK_REPLAY else 0)), len(record.moves)
    context |= {
        "record": record.as_json(),
        "state": state,
        "total": total,
        "try_at": min(state.move_count, total - 1),
        "remark": panel and panel.remark_at(state.move_count),
        "code": code_of(state.cells) if len(state.cells) == SQUARES else "",
        "back_url": back_url,
    }
    return render(request, "pages/replay.html", context)


@require_safe
def own(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = own_ended_run(request, run_id)
    context = {"score": run.score, **review_context(request, run)}
    back_url = reverse("import") if run.is_imported else run.get_absolute_url()
    return _watch(request, log.record_of(run), back_url, title=run.title, **context)


@require_safe
def ranked(request: HttpRequest, run_id: UUID) -> HttpResponse:
    """Another player's run: a listed one, or a clubmate's. Staff can also watch what they have to judge."""
    viewer = Viewer(player_of(request), moderates=moderation.may_open(request.user, "rankings", "entry"))
    try:
        (run, unlisted), early = viewer.replay(run_id), False
    except (Missing, Forbidden):
        if (judged := moderation.run_to_judge(request.user, run_id)) is None:
            raise
        run, unlisted = judged, not Entry.objects.listed().filter(pk=run_id).exists()
        early = bool(viewer.why_no_club_replays(run.puzzle))
    context = {"title": run.title, "by": run.player, "score": run.score, "unlisted": unlisted, "early": early}
    return _watch(request, log.record_of(run), reverse("rankings"), **context)


@require_safe
def in_room(request: HttpRequest, code: str, try_id: int) -> HttpResponse:
    """The moves of a try that counted, for anyone with the room's code, once its round is over."""
    room = room_lookups.find(request, code)
    attempt = Try.objects.filter(pk=try_id, seat__in=room.seats.listed()).select_related("round", "seat", "run").first()
    if attempt is None:
        raise Missing(_("This room has no such replay."))
    if not attempt.round.is_final_at(timezone.now()):
        raise Forbidden(_("You can watch the replays once the round has ended."))
    whole, title = log.record_of(attempt.run), _("Round %(number)s") % {"number": attempt.round.number}
    record = whole.first(attempt.move_count)
    return _watch(request, record, room.get_absolute_url(), title=title, by=attempt.seat.nickname, score=attempt.score)


@require_safe
def bot(request: HttpRequest, run_id: UUID, name: str) -> HttpResponse:
    run = own_ended_run(request, run_id)
    if cause := Viewer(player_of(request)).why_no_replays(run.puzzle):
        raise Forbidden(cause)
    lines = BotScores.objects.filter(seed=run.seed).values_list("lines", flat=True).first() or []
    if run.is_imported or not (line := next((line for line in lines if line["bot"] == name), None)):
        raise Missing(_("That bot has not played these tiles."))
    record = Record(run.mode, run.seed, line["moves"])
    context = {"title": run.title, "by": bot_name(name), "score": line["score"], "own_run": run}
    if name == "par":
        context |= {"title": _("%(title)s: the best known game") % {"title": run.title}, "by": ""}
    return _watch(request, record, run.get_absolute_url(), **context)
