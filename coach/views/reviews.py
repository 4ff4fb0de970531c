"""Asking for a run's review, and polling until it is done. The replay page shows the same partial."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import retarget

from accounts.http import Forbidden, HtmxRequest
from accounts.limits import TooMany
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
    """A page that polls says how many moves it has `shown`, and gets only the progress until there are more."""
    run = own_ended_run(request, run_id)
    pending = Review.objects.pending().filter(run=run).first()
    shown = _moves_in(pending and pending.ending)
    # The progress gives no advice, so it skips the check for fairness, which reads all of an imported game.
    if pending and request.GET.get("shown") == str(shown) and not asking.why_no_report(pending):
        return render(request, "coach/review/_progress.html", {"run": run, "review": pending, "shown": shown})
    return retarget(render(request, "coach/_review.html", review_context(request, run)), "#review")


@require_POST
def ask(request: HtmxRequest, run_id: UUID) -> HttpResponse:
    """With `or_watch`, a refusal still leads to the replay."""
    run = own_ended_run(request, run_id)
    try:
        _request_review(player_of(request), run, again="again" in request.POST)
    except (Forbidden, TooMany) as refusal:
        if "or_watch" not in request.POST:
            raise
        messages.info(request, str(refusal))
    if request.htmx:
        return render(request, "coach/_review.html", review_context(request, run))
    return redirect("replay", run_id)


def _request_review(player: Player, run: Run, *, again: bool) -> None:
    if cause := _why_no_review(player, run):
        raise Forbidden(cause)
    with transaction.atomic():
        Player.objects.lock(player.pk)
        asking.request_review(run, again=again)


def review_context(request: HttpRequest, run: Run) -> dict[str, Any]:
    no_review = _why_no_review(player_of(request), run)
    review = None if no_review else Review.objects.filter(run=run).first()
    if review and (no_review := asking.why_no_report(review)):
        review = None
    stored = review and (review.report or review.ending)
    return {
        "run": run,
        "no_review": no_review,
        "reviewable": not no_review,
        "review": review,
        "shown": _moves_in(stored),
        "panel": SimpleLazyObject(lambda: _panel(run, stored)) if stored else None,
    }


def _moves_in(stored: Any) -> int:
    return len(stored["grades"]) if stored else 0


def _panel(run: Run, stored: Any) -> Panel:
    return Panel(load_report(stored, first=run.move_count - _moves_in(stored)), log.moves_of(run))


def _why_no_review(player: Player, run: Run) -> str:
    return why_no_advice(player, run) or asking.why_not_reviewable(run)
