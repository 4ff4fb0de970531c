"""The details of a result: rank, streak, trophies, the bots' ladder and sharing."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from accounts.http import Missing
from accounts.models import Player
from accounts.visitors import player_of
from background.queueing import is_late
from dailies import distribution
from dailies.status import DailyStatus
from dailies.views.sharing import share_context
from games.bot_scores import bot_scores_unless_busy
from games.lookups import own_run
from games.models import Run, Status, TaskRetry
from games.polling import polled
from games.tasks import measure
from play import tasks
from rankings.eligibility import why_unranked
from rankings.models import Entry
from rankings.views import rank_context
from trophies.models import Measure, Trophy


def result_details_context(request: HttpRequest, run: Run, player: Player | None = None) -> dict[str, Any]:
    player = player or player_of(request)
    context: dict[str, Any] = {
        "run": run,
        "daily_status": DailyStatus(player) if run.puzzle else None,
        "has_details": True,
    }
    if not run.is_scored:
        return context
    # Sharing replays the run. A Daily's result leads with it, and any other can wait until its fold is opened.
    if (run.puzzle and run.counts) or "HX-Request" not in request.headers:
        context |= share_context(request, run, context["daily_status"])
    context["earned"] = Trophy.objects.earned_in(run.pk)
    if player.is_member and (entry := Entry.objects.filter(run=run).first()):
        context |= _rank(player, entry)
    if run.rules.move_limit:
        context |= _ladder(run, context["daily_status"])
    if run.puzzle and run.status == Status.FINISHED and run.counts:
        context["distribution"] = distribution.distribution(run.puzzle, run.score, distribution.counts(run))
        context["longer_streak"] = context["daily_status"].streak_depends_on(run.puzzle)
    return context


def _rank(player: Player, entry: Entry) -> dict[str, Any]:
    pending = entry.status == Entry.Status.PENDING
    stalled = pending and is_late(entry.played_at) and TaskRetry.objects.has_failed(tasks.verify, entry.pk)
    wait = {"waiting": pending and not stalled, "stalled": stalled, "rank_is_late": is_late(entry.queued_at)}
    return rank_context(player, entry) | wait


def _ladder(run: Run, daily_status: DailyStatus | None) -> dict[str, Any]:
    scores = bot_scores_unless_busy(run.seed)
    lines = scores.lines or []
    # While the bots' queue is full, the seed is not even stored.
    late = is_late(run.ended_at if scores._state.adding else scores.queued_at)
    # Ahead of any bot on the same score, and Par ahead of the bots that match it.
    own: dict[str, Any] = {"bot": "", "score": run.score}
    rungs = sorted([own, *reversed(lines)], key=lambda rung: -rung["score"])
    spoils = bool(daily_status and run.puzzle and not daily_status.can_watch(run.puzzle))
    return {"has_ladder": True, "rungs": rungs if lines else [], "lines_spoil": spoils, "ladder_is_late": late}


@require_safe
def details(request: HttpRequest, run_id: UUID) -> HttpResponse:
    if (run := own_run(request, run_id)).status == Status.PLAYING:
        raise Missing(_("This run is still in play."))
    return render(request, "play/_result_details.html", result_details_context(request, run))


@require_safe
@polled(gettext_lazy("No rank"))
def rank(request: HttpRequest, run_id: UUID) -> HttpResponse:
    """The rank once it is ready, with news of the trophies that verification brought."""
    player = player_of(request)
    if (entry := Entry.objects.of(player).filter(pk=run_id).first()) is None:
        raise Missing(why_unranked(own_run(request, run_id), player) or _("This run is still in play."))
    context = _rank(player, entry)
    if context["waiting"] and not _has_become_late(request, context["rank_is_late"]):
        return HttpResponse(status=204)
    trophies = list(Trophy.objects.earned_in(run_id).filter(measure=Measure.RANKED))
    return render(request, "play/_rank.html", {**context, "trophies": trophies})


@require_safe
@polled(gettext_lazy("You and the bots"))
def ladder(request: HttpRequest, run_id: UUID) -> HttpResponse:
    player = player_of(request)
    run = own_run(request, run_id, Run.objects.scored())
    if not run.rules.move_limit:
        return HttpResponse(status=204)
    context = _ladder(run, DailyStatus(player))
    if not context["rungs"] and TaskRetry.objects.has_failed(measure, run.seed):
        raise Missing(_("The bots could not play these tiles. Staff can see that, and can have them try again."))
    if context["rungs"] or _has_become_late(request, context["ladder_is_late"]):
        return render(request, "play/_ladder.html", {"run": run, **context})
    return HttpResponse(status=204)


def _has_become_late(request: HttpRequest, late: bool) -> bool:
    """A card that already says so polls with `?late`, and is left alone."""
    return late and "late" not in request.GET
