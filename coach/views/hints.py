"""A hint in a practice run: a part of the play page, or without JavaScript a page of its own."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.http import Forbidden, HtmxRequest
from accounts.visitors import player_of
from coach import hints
from coach.fairness import why_no_hint
from games.lookups import own_run


@require_http_methods(["GET", "HEAD", "POST"])
def hint(request: HtmxRequest, run_id: UUID) -> HttpResponse:
    """A POST asks for a hint, and a GET polls for it."""
    run = own_run(request, run_id)
    if request.method == "POST":
        run = hints.ask(run.player_id, run.pk)
        if not request.htmx:
            return redirect("hint", run.pk)
    elif cause := why_no_hint(player_of(request), run):
        raise Forbidden(cause)
    template = "coach/_advice.html" if request.htmx else "coach/hint.html"
    return render(request, template, {"run": run, "advice": hints.advice_on(run)})
