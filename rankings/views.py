"""The rankings pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.http import is_htmx, whole_number
from accounts.models import Player
from accounts.visitors import player_of
from dailies.diary import Diary
from dailies.models import Result
from rankings import reading
from rankings.choosing import Choice, daily_board, period_board, present_boards
from rankings.models import Entry
from rankings.periods import PERIOD_MODES, PERIODS, keys_for

DAILIES_A_PAGE = 7


@require_safe
def board(request: HttpRequest, mode: str = "classic") -> HttpResponse:
    return _board(request, period_board(mode, request.GET.get("period", "all")))


@require_safe
def daily(request: HttpRequest, number: int | None = None) -> HttpResponse:
    diary = Diary(player_of(request))
    choice = daily_board(diary.today if number is None else number)
    assert choice.puzzle
    return _board(request, choice, spoils=not diary.can_watch(choice.puzzle), today=diary.today)


def _board(request: HttpRequest, choice: Choice, **extra: Any) -> HttpResponse:
    context = {
        "choice": choice,
        "periods": PERIODS,
        "page": reading.page(choice.key, whole_number(request.GET.get("page", "1"), "page")),
        "own": reading.own_rows(player_of(request), [choice.key]).get(choice.key),
    }
    return _render(request, "rankings/board.html", {**context, **extra})


@require_safe
def yours(request: HttpRequest) -> HttpResponse:
    """Every present board, and the player's Dailies a week at a time."""
    player = player_of(request)
    results = Result.objects.of(player).filter(run__unranked="").order_by("-puzzle_id")
    if "before" in request.GET:
        results = results.filter(puzzle_id__lt=whole_number(request.GET["before"], "puzzle"))
    numbers = list(results.values_list("puzzle", flat=True)[: DAILIES_A_PAGE + 1])
    choices = [choice for mode in PERIOD_MODES for choice in present_boards(mode)] * ("before" not in request.GET)
    choices += map(daily_board, numbers[:DAILIES_A_PAGE])
    found = reading.neighbourhoods(player, [choice.key for choice in choices])
    context = {
        "boards": [(choice, found[choice.key]) for choice in choices if choice.key in found],
        "before": numbers[-2] if len(numbers) > DAILIES_A_PAGE else None,
    }
    return _render(request, "rankings/yours.html", context)


def _render(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    frame = "rankings/_tabs.html" if is_htmx(request) else "rankings/frame.html"
    return render(request, template, {**context, "frame": frame})


def verdict_context(player: Player, entry: Entry) -> dict[str, Any]:
    """The entry, with the player's row on each of the present boards that it belongs on."""
    keys = keys_for(entry.mode, entry.puzzle, entry.played_at)
    choices = [choice for choice in present_boards(entry.mode, entry.puzzle) if choice.key in keys]
    rows = reading.own_rows(player, keys)
    return {"entry": entry, "ranks": [(choice, rows[choice.key]) for choice in choices if choice.key in rows]}
