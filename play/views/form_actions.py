"""What the forms that go through the flow have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts import visitors
from accounts.models import Player
from games.errors import NeedsConfirming, Refused
from games.models import Run
from play.flow import Outcome


def members_form(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A POST for members. Signing in does not lead back to it, since it has no page."""
    return require_POST(login_required(view, redirect_field_name=None))


def confirmed(request: HttpRequest) -> bool:
    return bool(request.POST.get("confirmed"))


def _redirect_to_run(request: HttpRequest, outcome: Outcome) -> HttpResponse:
    """Send the player to the run."""
    visitors.renew(request, outcome.player)
    run = outcome.run
    if outcome.reached_goal and outcome.player.celebration:
        request.session["celebrate"] = str(run.pk)
    return redirect("play", run.mode) if run.is_open and run.counts and not run.puzzle else redirect(run)


def form_action(view: Callable[..., Outcome | HttpResponse]) -> Callable[..., HttpResponse]:
    """Make a POST view of a function that returns the flow's outcome, or lets its refusal through."""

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
