"""The verdict's card, for a browser that does not know all of a run's moves."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import player_of
from coach.verdicts.card import card_context
from games.lookups import own_run


@require_safe
def verdict(request: HttpRequest, run_id: UUID) -> HttpResponse:
    if not (context := card_context(player_of(request), own_run(request, run_id))):
        return HttpResponse(status=204)
    return render(request, "coach/_verdict.html", {**context, "with_board": True})
