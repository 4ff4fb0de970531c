"""The study board. The page holds a position, and asks for the coach's figures each time that it changes."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.http import HtmxRequest, Missing
from accounts.visitors import player_of
from coach import study
from coach.hints import Advice
from coach.positions.codes import EMPTY_BOARD, TILES, BadPosition, code_of, read_code
from coach.positions.reading import LONGEST_TEXT, read_position
from games.engine import Cells

_PAGE, _ANSWER = "coach/study/board.html", "coach/study/_answer.html"


@require_safe
def board(request: HttpRequest, position: str = code_of(EMPTY_BOARD)) -> HttpResponse:
    """`?text=` is a pasted position. If it cannot be read, the board stays as it was."""
    cells, text = EMPTY_BOARD, request.GET.get("text", "")
    try:
        cells = read_code(position)
        if text.strip():
            return redirect("study-position", code_of(read_position(text)))
    except BadPosition as error:
        context = _context(cells) | {"error": error, "text": text or position}
        return render(request, _PAGE, context, status=400 if text else 404)
    return render(request, _PAGE, _context(cells))


@require_safe
@never_cache
def figures(request: HtmxRequest, position: str) -> HttpResponse:
    """Asks the coach, and is polled until the answer comes. Without JavaScript it is the whole page."""
    try:
        cells = read_code(position)
    except BadPosition as error:  # Merging two of the largest tiles leads here.
        if not request.htmx:
            raise Missing(str(error)) from None
        return render(request, _ANSWER, {"answer": study.Answer(Advice(str(error)))})
    answer = study.ask(player := player_of(request), cells, player.pk or limits.address_of(request))
    return render(request, _ANSWER if request.htmx else _PAGE, _context(cells) | {"answer": answer})


def cells_or_404(code: str) -> Cells:
    try:
        return read_code(code)
    except BadPosition as error:
        raise Missing(str(error)) from None


def _context(cells: Cells) -> dict[str, Any]:
    # A paste travels in the address, so the page cuts it, just past the length that is refused.
    return {"cells": cells, "code": code_of(cells), "tiles": TILES, "longest_paste": LONGEST_TEXT + 1}
