"""A member reports a name or a score."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.http import Forbidden, Malformed, Missing, whole_number
from accounts.models import Player, User
from accounts.visitors import player_of
from hosting import reporting
from hosting.forms import ReportForm
from rankings import board_reads
from rankings.models import Entry


@require_safe
@login_required
def which(request: HttpRequest) -> HttpResponse:
    """Choose whom to report from one page of a board, so that the board needs no button on every row."""
    page = board_reads.page(request.GET.get("board", ""), whole_number(request.GET.get("page", "1"), "page"))
    rows = [row for row in page.rows if row.player_id != player_of(request).pk]
    return render(request, "hosting/report_which.html", {"rows": rows})


@login_required
def report(request: HttpRequest) -> HttpResponse:
    entry = _listed(request.GET["score"]) if "score" in request.GET else None
    reporter, reported = player_of(request), entry.player if entry else _named(request.GET.get("name", ""))
    if reported == reporter:
        raise Forbidden(_("You cannot report yourself."))
    form = ReportForm(entry, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "hosting/report.html", {"form": form, "reported": reported})
    about = entry.run if entry and form.cleaned_data["about"] == "score" else None
    if reporting.file(reporter.pk, reported, about, form.cleaned_data["note"]):
        messages.success(request, _("Thank you. Your report has gone to this site's staff."))
    else:
        messages.info(request, _("You have reported that already."))
    return redirect("rankings" if entry else "title")


def _listed(run_id: str) -> Entry:
    try:
        entry = Entry.objects.listed().filter(pk=UUID(run_id)).select_related("run", "player__user").first()
    except ValueError:
        raise Malformed(_("That link does not name a score.")) from None
    if entry is None:
        raise Missing(_("That run is not listed in the rankings."))
    return entry


def _named(name: str) -> Player:
    if (player := Player.objects.filter(user__in=User.objects.named(name)).select_related("user").first()) is None:
        raise Missing(_("No player has that name. It may have been changed."))
    return player
