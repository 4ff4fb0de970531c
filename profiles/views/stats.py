"""A player's statistics, charts and history."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.http import HtmxRequest, Malformed, whole_number
from accounts.models import Player
from accounts.visitors import player_of
from dailies.status import DailyStatus
from profiles.accuracy import accuracy_of
from profiles.habits import habits_of, judge_some
from profiles.history import History, HistoryFilter, side_kinds_played
from profiles.statistics import progress_of
from rankings import records


@require_safe
def stats(request: HtmxRequest) -> HttpResponse:
    player = player_of(request)
    history = _history(request, player)
    if request.htmx:
        return render(request, "profiles/_history.html", history)
    context = {"totals": records.totals_of(player), "modes": progress_of(player), "daily_status": DailyStatus(player)}
    context |= {"accuracy": accuracy_of(player), "trends": habits_of(player)}
    return render(request, "profiles/stats.html", context | history)


@require_safe
def habits(request: HtmxRequest) -> HttpResponse:
    player = player_of(request)
    judge_some(player)
    if not request.htmx:
        return redirect(reverse("stats", fragment="habits"))
    return render(request, "profiles/_habits.html", {"trends": habits_of(player)})


def _history(request: HttpRequest, player: Player) -> dict[str, Any]:
    form = HistoryFilter({name: text.strip().lower() for name, text in request.GET.dict().items()}, label_suffix="")
    if not form.is_valid():
        raise Malformed(_("The history cannot be filtered by that %(field)s.") % {"field": next(iter(form.errors))})
    asked, number = form.cleaned_data, whole_number(request.GET.get("page", "1"), "page")
    chosen = {"mode": asked["mode"], "kind": asked["kind"]}
    page = History(player, **chosen).page(number, asked["before"], asked["after"])
    elsewhere = {} if page.runs or asked["kind"] else side_kinds_played(player, asked["mode"])
    return {"filter": form, "url": f"?{urlencode(chosen)}&", "page": page, "elsewhere": elsewhere}
