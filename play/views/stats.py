"""A player's statistics, charts and history."""

from typing import Any

from django import forms
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from accounts.http import Malformed, is_htmx, whole_number
from accounts.models import Player
from accounts.visitors import player_of
from dailies.diary import Diary
from games.engine import MODES
from games.kinds import Kind
from games.models import Run
from games.models.runs import RunQuerySet
from play import charts
from play.paging import page_of
from rankings import records

CHARTED_RUNS = 50
_KINDS: dict[str, dict[str, Any]] = {
    "": {"kind": Kind.RECORDED},
    "finished": {"kind": Kind.RECORDED, "status": "finished"},
    "abandoned": {"kind": Kind.RECORDED, "status": "abandoned"},
    "assisted": {"kind": Kind.RECORDED, "assisted": True},
    "unassisted": {"kind": Kind.RECORDED, "assisted": False},
    "practice": {"kind": Kind.PRACTICE},
}


class HistoryFilter(forms.Form):
    mode = forms.ChoiceField(choices=[("", "All modes"), *((k, m.name) for k, m in MODES.items())], required=False)
    kind = forms.ChoiceField(choices=[(kind, kind.capitalize() or "All runs") for kind in _KINDS], required=False)


@require_safe
def stats(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    history = _history(request, player)
    if is_htmx(request):
        return render(request, "play/stats.html#history", history)
    runs = Run.objects.of(player).recorded().scored()
    tiles = dict(runs.values_list("top_tile").annotate(Count("pk")).order_by("top_tile"))
    context = {
        "totals": records.totals_of(player),
        "modes": _modes(player, runs),
        "diary": Diary(player),
        "tile_bars": charts.bars(list(tiles.values()), list(tiles), slots=5),
    }
    return render(request, "play/stats.html", context | history)


def _history(request: HttpRequest, player: Player) -> dict[str, Any]:
    form = HistoryFilter({name: text.strip().lower() for name, text in request.GET.dict().items()}, label_suffix="")
    if not form.is_valid():
        raise Malformed(f"The history cannot be filtered by that {next(iter(form.errors))}.")
    runs = Run.objects.of(player).scored().filter(**_KINDS[form.cleaned_data["kind"]])
    if form.cleaned_data["mode"]:
        runs = runs.filter(mode=form.cleaned_data["mode"])
    number = whole_number(request.GET.get("page", "1"), "page")
    url = f"?{urlencode(form.cleaned_data)}&"
    return {"filter": form, "url": url, "page": page_of(runs.order_by("-ended_at", "pk"), number, 15)}


def _modes(player: Player, runs: RunQuerySet) -> list[dict[str, Any]]:
    bests = records.bests_of(player)
    figures = {row["mode"]: row for row in runs.values("mode").annotate(played=Count("pk"), tile=Max("top_tile"))}
    return [
        {
            **figures.get(key, {}),
            "mode": mode,
            "best": bests.get(key),
            "assisted": bests.get(records.best_kind(key, True)),
            "chart": _score_chart(runs.filter(mode=key)),
        }
        for key, mode in MODES.items()
    ]


def _score_chart(runs: RunQuerySet) -> dict[str, Any] | None:
    rows = list(runs.order_by("-ended_at").values_list("ended_at", "score")[:CHARTED_RUNS])[::-1]
    scores = [score for _, score in rows]
    return {"rows": rows, "top": max(scores), "points": charts.points(scores, max(scores))} if rows[1:] else None
