"""The rankings pages."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.http import HtmxRequest, Missing, whole_number
from accounts.models import Player
from accounts.visitors import player_of
from dailies import clock
from dailies.models import Result
from dailies.status import DailyStatus
from rankings import board_reads, rejections
from rankings.board_lookup import BoardChoice, daily_board, period_board, present_boards
from rankings.models import Entry
from rankings.periods import PERIOD_MODES, PERIODS, keys_for

DAILIES_A_PAGE = 7


@require_safe
def board(request: HtmxRequest, mode: str = "classic") -> HttpResponse:
    return _board(request, period_board(mode, request.GET.get("period", "all")))


@require_safe
def daily(request: HtmxRequest, number: int | None = None) -> HttpResponse:
    daily_status = DailyStatus(player_of(request))
    choice = daily_board(daily_status.today if number is None else number)
    assert choice.puzzle
    context = {
        "today": daily_status.today,
        "spoils": why_no_replays(daily_status, choice.puzzle),
        "closed": clock.closes_at(choice.puzzle) <= daily_status.now,
        "can_enter": _can_enter(daily_status, choice.puzzle),
    }
    return _board(request, choice, **context)


def _can_enter(daily_status: DailyStatus, number: int) -> bool:
    """Whether the player can still finish the puzzle within its deadline."""
    late = any(earlier.late for earlier in daily_status.recordable_puzzles if earlier.puzzle == number)
    return daily_status.can_record(number) and not late


def why_no_replays(daily_status: DailyStatus, number: int) -> str:
    """Why other players' replays of a puzzle are hidden from the player; empty if they are not."""
    if daily_status.can_watch(number):
        return ""
    if daily_status.can_record(number) or not daily_status.has_opened(number):
        message = _("No spoilers: replays open once you have finished Daily #%(number)d, or it has closed everywhere.")
    else:
        message = _("No spoilers: replays open once Daily #%(number)d has closed everywhere, in %(wait)s.")
    return message % {"number": number, "wait": timeuntil(clock.closes_at(number), daily_status.now)}


def _board(request: HtmxRequest, choice: BoardChoice, **extra: Any) -> HttpResponse:
    own = board_reads.own_rows(player_of(request), [choice.key]).get(choice.key)
    page = board_reads.page(choice.key, _page_number(request, choice, own))
    context = {
        "choice": choice,
        "periods": PERIODS,
        "page": page,
        "own": own,
        "shows_own": own in page.rows,
        "can_enter": True,
    }
    return _render(request, "rankings/board.html", {**context, **extra})


def _page_number(request: HtmxRequest, choice: BoardChoice, own: board_reads.Row | None) -> int:
    if (text := request.GET.get("page", "1")) == "you":
        return board_reads.page_number_of(choice.key, own) if own else 1
    return whole_number(text, "page")


@require_safe
def yours(request: HtmxRequest) -> HttpResponse:
    """Every current board, and the player's Dailies a week at a time."""
    player = player_of(request)
    results = Result.objects.of(player).filter(run__unranked="").order_by("-puzzle_id")
    if "before" in request.GET:
        before = whole_number(request.GET["before"], "puzzle")
        if before > clock.puzzle_at(timezone.now(), clock.FIRST_ZONE) + 1:
            raise Missing(_("Daily #%(number)d has not opened anywhere.") % {"number": before})
        results = results.filter(puzzle_id__lt=before)
    numbers = list(results.values_list("puzzle", flat=True)[: DAILIES_A_PAGE + 1])
    choices = [choice for mode in PERIOD_MODES for choice in present_boards(mode)] * ("before" not in request.GET)
    choices += map(daily_board, numbers[:DAILIES_A_PAGE])
    found = board_reads.neighbourhoods(player, [choice.key for choice in choices])
    context: dict[str, Any] = {
        "boards": [(choice, found[choice.key]) for choice in choices if choice.key in found],
        "before": numbers[-2] if len(numbers) > DAILIES_A_PAGE else None,
    }
    if not found:
        context["cause"] = _why_on_no_board(player, "before" in request.GET)
    return _render(request, "rankings/yours.html", context)


def _why_on_no_board(player: Player, earlier: bool) -> str:
    entries = Entry.objects.of(player)
    if player.barred:
        return _("Staff have barred you from the rankings.")
    if not player.rankings_opt_in and entries.verified().filter(run__hidden=False).exists():
        return _("You have left the rankings. Your scores come back if you join again.")
    if not player.rankings_opt_in:
        return _("You are not in the rankings. Join, then finish a Classic run without Undo, a Sprint or a Daily.")
    if earlier:
        return _("You are not listed for any of these Dailies.")
    if entries.pending().filter(run__hidden=False).exists():
        return _("Your score is still being checked. Your place will then show here.")
    if entries.filter(run__held=True, run__hidden=False).exists():
        return _("Your place will show here once staff have released your score.")
    if entries.filter(run__hidden=True).exists():
        return _("Staff have hidden a score of yours. Your next ranked run will show here.")
    return _("Finish a Classic run without Undo, a Sprint or a Daily, and your place on each leaderboard shows here.")


def _render(request: HtmxRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    partial = request.htmx and not request.htmx.history_restore_request  # rankings.js asks for the whole page.
    frame = "rankings/_tabs.html" if partial else "rankings/frame.html"
    # Boards without a period keep it in their links, so that it is still selected when the player returns.
    period = request.GET.get("period", "").strip().lower()
    kept = f"?period={period}" if period in PERIODS else ""
    player = player_of(request)
    held = player.runs.held().filter(unranked="") if player.is_member else []
    return render(request, template, {**context, "frame": frame, "kept": kept, "held": held})


def rank_context(player: Player, entry: Entry) -> dict[str, Any]:
    """The entry, with the player's row on each of the current boards that it belongs on."""
    keys = keys_for(entry.mode, entry.puzzle, entry.played_at)
    choices = [choice for choice in present_boards(entry.mode, entry.puzzle) if choice.key in keys]
    rows = board_reads.own_rows(player, keys) if entry.status == Entry.Status.VERIFIED else {}
    return {
        "entry": entry,
        "rejection": rejections.explain(entry.reason),
        "ranks": [(choice, rows[choice.key]) for choice in choices if choice.key in rows],
    }
