"""A hint in a practice run: a part of the play page, or without JavaScript a page of its own."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.http import Forbidden, HtmxRequest
from accounts.visitors import player_of
from games.owning import own_run
from training import hinting
from training.fairness import why_no_hint


@require_http_methods(["GET", "HEAD", "POST"])
def hint(request: HtmxRequest, run_id: UUID) -> HttpResponse:
    """A POST asks, and a GET tells what has come of that."""
    run = own_run(request, run_id)
    if request.method == "POST":
        run = hinting.ask(run.player_id, run.pk)
        if not request.htmx:
            return redirect("hint", run.pk)
    elif cause := why_no_hint(player_of(request), run):
        raise Forbidden(cause)
    template = "training/_advice.html" if request.htmx else "training/hint.html"
    return render(request, template, {"run": run, "advice": hinting.advice_on(run)})
