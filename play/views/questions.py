"""Confirmation pages for starting, ending and undoing, used when no dialog has asked.

Each has an address of its own, and posts its answer to the form's route. Back leads to a question that is already
answered, so one that no longer applies redirects.
"""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.visitors import player_of
from games.engine import UNDO, Mode
from games.lookups import own_run
from play.sync.batches import read_mode
from play.views.board import asks_before_undo, board_context


def ask(request: HttpRequest, question: str, action: str, **context: Any) -> HttpResponse:
    """Show one of play/questions.html. Its answer is posted to `action`, with any `fields`."""
    return render(
        request, "play/ask.html", {"question": f"play/questions.html#{question}", "action": action, **context}
    )


def offers_rankings(player: Player, mode: Mode) -> bool:
    return player.is_member and mode.has_rankings and not player.rankings_offered


@require_safe
def rankings(request: HttpRequest, mode: str) -> HttpResponse:
    """`replaces` is the run that the player has already agreed to end."""
    if not offers_rankings(player_of(request), rules := read_mode(mode)):
        return redirect("title")
    fields = {name: request.GET[name] for name in ("puzzle", "replaces") if request.GET.get(name)}
    if "replaces" in fields:
        fields["confirmed"] = "yes"
    return ask(request, "rankings", reverse("start", args=[rules.key]), fields=fields)


@require_safe
def replace(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = own_run(request, run_id)
    if run.puzzle or not run.would_be_abandoned:
        return redirect("title")
    return ask(request, "replace", reverse("start", args=[run.mode]), run=run)


@require_safe
def end(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = own_run(request, run_id)
    if not (run.is_open and run.puzzle and run.counts):
        return redirect(run)
    return ask(request, "end", reverse("finish", args=[run_id]), run=run)


@require_safe
def undo(request: HttpRequest, run_id: UUID) -> HttpResponse:
    player, run = player_of(request), own_run(request, run_id)
    if not (run.is_open and run.undo_moves and asks_before_undo(player, run)):
        return redirect(run)
    fields = {"revision": str(run.revision), "moves": UNDO}
    return ask(request, "undo", reverse("moves", args=[run_id]), fields=fields, **board_context(player, run))
