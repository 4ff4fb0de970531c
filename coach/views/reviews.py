"""Asking for a run's review, and polling until it is done. The replay page shows the same partial."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from accounts.http import Forbidden, HtmxRequest
from accounts.models import Player
from accounts.visitors import player_of
from coach.fairness import why_no_advice
from coach.reports.loading import load_report
from coach.reviews import asking
from coach.reviews.panel import Panel
from games import log
from games.lookups import own_ended_run
from games.models import Review, Run
from games.polling import polled


@require_safe
@polled(gettext_lazy("The coach's review"))
def review(request: HttpRequest, run_id: UUID) -> HttpResponse:
    return render(request, "coach/_review.html", review_context(request, own_ended_run(request, run_id)))


@require_POST
def ask(request: HtmxRequest, run_id: UUID) -> HttpResponse:
    run, player = own_ended_run(request, run_id), player_of(request)
    if cause := _why_no_review(player, run):
        raise Forbidden(cause)
    with transaction.atomic():
        Player.objects.lock(player.pk)
        asking.request_review(run, again="again" in request.POST)
    if request.htmx:
        return render(request, "coach/_review.html", review_context(request, run))
    return redirect("replay", run_id)


def review_context(request: HttpRequest, run: Run) -> dict[str, Any]:
    no_review = _why_no_review(player_of(request), run)
    review = None if no_review else Review.objects.filter(run=run).first()
    if review and (no_review := asking.why_no_report(review)):
        review = None
    return {
        "run": run,
        "back": run,
        "no_review": no_review,
        "reviewable": not no_review,
        "review": review,
        "panel": Panel(load_report(review.report), log.record_of(run).moves) if review and review.report else None,
    }


def _why_no_review(player: Player, run: Run) -> str:
    return why_no_advice(player, run) or asking.why_not_reviewable(run)
