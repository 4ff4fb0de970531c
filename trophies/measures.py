"""Players' current values on each trophy measure."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import BigIntegerField, Count, Q, Subquery, Sum

from accounts import compiled
from dailies.models import Streak
from games.engine import MODES
from games.models import Run
from games.moves import Played
from rankings.models import Entry, Totals
from trophies.models import Measure, Trophy

Values = Counter[str]

_PEAKS = {
    Measure.TILE: "peak_tile",
    Measure.SCORE: "peak_score",
    Measure.PAIRS: "peak_pairs",
    Measure.MOVE: "peak_move",
}
_SIZES = sorted({mode.size for mode in MODES.values() if mode.earns_trophies})
_TOTALS = ("player", "size", "started", "finished", "merges", *_PEAKS.values())
_OWN_TOTALS = compiled.Query(lambda: Totals.objects.filter(player=compiled.PLAYER).values_list(*_TOTALS))


def of_run(run: Run, has_ended: bool = False) -> Values:
    """All that a move, or the run's end, can change. Earlier runs' peaks were checked when they were set."""
    values = _from_totals(_OWN_TOTALS.rows(player=run.player_id))[run.player_id]
    for measure, peak in _PEAKS.items():
        values[measure] = getattr(run, peak)
    if has_ended and run.puzzle:
        values[Measure.STREAK] = sum(Streak.objects.filter(player=run.player_id).values_list("longest", flat=True))
    return values


def reached() -> Q:
    """For a compiled query on trophies, with a slot for the player's value on each measure."""
    return _reached(_slots(Measure))


def reached_by_moves() -> Q:
    """For a compiled query on trophies, made before a batch is counted. `of_moves` gives its slots' values."""
    totals = Totals.objects.filter(player=compiled.PLAYER, size__in=_SIZES)
    values = _slots([*_PEAKS, Measure.MERGES])
    values[Measure.MERGES] += Subquery(totals.values("player").annotate(total=Sum("merges")).values("total"))
    return _reached(values)


def _slots(measures: Iterable[Measure]) -> dict[Measure, Any]:
    return {measure: compiled.Slot(measure, BigIntegerField()) for measure in measures}


def _reached(values: dict[Measure, Any]) -> Q:
    return reduce(or_, (Q(measure=measure, threshold__lte=value) for measure, value in values.items()))


def of_moves(run: Run, played: Played) -> dict[str, int]:
    peaks = {measure.value: getattr(run, peak) for measure, peak in _PEAKS.items()}
    return peaks | {Measure.MERGES.value: played.merges + played.undone_merges}


def of_players(ids: Collection[int], catalogue: Collection[Trophy] = ()) -> dict[int, Values]:
    """Every measure but the collection, in three queries."""
    values = _from_totals(Totals.objects.filter(player__in=ids).values_list(*_TOTALS))
    scores = Entry.objects.verified().filter(player__in=ids)
    if len(ids) == 1 and catalogue:  # Count only as far as the catalogue asks, however many scores the player has.
        enough = max((trophy.threshold for trophy in catalogue if trophy.measure == Measure.RANKED), default=0)
        values[next(iter(ids))][Measure.RANKED] = scores[:enough].count()
    else:
        for player, count in scores.values_list("player").annotate(Count("pk")):
            values[player][Measure.RANKED] = count
    for player, longest in Streak.objects.filter(player__in=ids).values_list("player", "longest"):
        values[player][Measure.STREAK] = longest
    return values


def _from_totals(rows: Iterable[tuple[Any, ...]]) -> dict[int, Values]:
    values: dict[int, Values] = defaultdict(Counter)
    for player, size, started, finished, merges, *peaks in rows:
        if size in _SIZES:
            values[player].update({f"started_{size}": started, Measure.FINISHED: finished, Measure.MERGES: merges})
            values[player] |= Counter(dict(zip(_PEAKS, peaks, strict=True)))  # Keeps the higher of each.
    return values
