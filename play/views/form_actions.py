"""Helpers for the form views that call play.flow."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts import visitors
from accounts.models import Player
from games.errors import NeedsConfirming, Refused
from games.models import Run
from play.flow import Outcome


def confirmed(request: HttpRequest) -> bool:
    return bool(request.POST.get("confirmed"))


def _redirect_to_run(request: HttpRequest, outcome: Outcome) -> HttpResponse:
    visitors.renew(request, outcome.player)
    run = outcome.run
    if outcome.reached_goal and outcome.player.celebration:
        request.session["celebrate"] = str(run.pk)
    return redirect("play", run.mode) if run.is_open and run.counts and not run.puzzle else redirect(run)


def form_action(view: Callable[..., Outcome | HttpResponse]) -> Callable[..., HttpResponse]:
    """Make a POST view that redirects to the outcome's run, and turns the flow's exceptions into responses."""

    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            outcome = view(request, **arguments)
        except NeedsConfirming as question:
            return redirect("ask-replace", question.run.pk)
        except Refused as refusal:
            messages.warning(request, str(refusal))
            return redirect(refusal.run or "title")
        except (Player.DoesNotExist, Run.DoesNotExist):
            raise Http404 from None
        return _redirect_to_run(request, outcome) if isinstance(outcome, Outcome) else outcome

    return wrapper
