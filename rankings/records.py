"""Keeping and reading per-size statistics, Bests and counts of top tiles. Writers hold the player's lock."""

from collections.abc import Iterable

from django.db import connection
from django.db.models import Count, F, Max, OuterRef, Q, Subquery, Sum, Value
from django.db.models.functions import Concat

from accounts import compiled
from accounts.models import Player
from games.engine import MODES
from games.models import Run, Status
from games.moves import Played
from rankings.models import Best, TopTile, Totals

SIZES = sorted({mode.size for mode in MODES.values()})
# These sizes, and their Bests, are listed for everyone. The others appear once they have been played.
MAIN_SIZES = sorted({mode.size for mode in MODES.values() if mode.earns_trophies})
FIGURES = ("started", "finished", "merges")
PEAKS = ("peak_tile", "peak_score", "peak_pairs", "peak_move")


def best_kind(mode: str, assisted: bool) -> str:
    return f"{mode}_assisted" if assisted else mode


BEST_KINDS = [
    best_kind(key, undo) for key, mode in MODES.items() for undo in (False, True) if mode.undo_depth or not undo
]
MAIN_BEST_KINDS = [kind for kind in BEST_KINDS if MODES[kind.removesuffix("_assisted")].size in MAIN_SIZES]


_BESTS = compiled.Query(lambda: Best.objects.filter(player=compiled.PLAYER).values_list("kind", "score"))
# The move route runs these, and the ORM would take longer to compile them than the database takes to run them.
_ADD = """
    UPDATE rankings_totals SET started = started + %s, finished = finished + %s, merges = merges + %s,
        peak_tile = {higher}(peak_tile, %s), peak_score = {higher}(peak_score, %s),
        peak_pairs = {higher}(peak_pairs, %s), peak_move = {higher}(peak_move, %s)
    WHERE player_id = %s AND size = %s
"""
_RAISE_BEST = """
    INSERT INTO rankings_best (player_id, kind, score) VALUES (%s, %s, %s)
    ON CONFLICT (player_id, kind) DO UPDATE SET score = excluded.score WHERE rankings_best.score < excluded.score
"""
_COUNT_TOP_TILE = """
    INSERT INTO rankings_toptile (player_id, mode, tile, runs) VALUES (%s, %s, %s, %s)
    ON CONFLICT (player_id, mode, tile) DO UPDATE SET runs = rankings_toptile.runs + excluded.runs
"""


def bests_of(player: Player) -> dict[str, int | None]:
    return {**dict.fromkeys(MAIN_BEST_KINDS), **dict(_BESTS.rows(player=player.pk) if player.pk else [])}


def bests_so_far(bests: dict[str, int | None], runs: Iterable[Run]) -> dict[str, int | None]:
    """The Bests as pages show them. One is stored when a run ends, but a higher score shows at once."""
    shown = dict(bests)
    for run in runs:
        kind = best_kind(run.mode, run.assisted)
        if run.counts and run.present_status != Status.DISCARDED and run.score > (shown.get(kind) or 0):
            shown[kind] = run.score
    return shown


def best_in_its_mode(assisted: bool) -> Subquery:
    """The player's Best, as a column of a compiled query on runs."""
    kind = Concat(OuterRef("mode"), Value(best_kind("", assisted)))
    return Subquery(Best.objects.filter(player=compiled.PLAYER, kind=kind).values("score"))


def totals_of(player: Player) -> dict[int, dict[str, int]]:
    stored = {row.pop("size"): row for row in Totals.objects.of(player).values("size", *FIGURES)}
    return {size: stored.get(size) or dict.fromkeys(FIGURES, 0) for size in sorted({*MAIN_SIZES, *stored})}


def top_tiles_of(player: Player) -> dict[str, dict[int, int]]:
    """For each mode with a scored run, how many ended on each top tile."""
    counts: dict[str, dict[int, int]] = {}
    for mode, tile, runs in TopTile.objects.of(player).values_list("mode", "tile", "runs"):
        counts.setdefault(mode, {})[tile] = runs
    return counts


def count_moves(run: Run, played: Played) -> None:
    if not played.only_slid:
        _add_to(run.player_id, run.rules.size, run, started=played.started, merges=played.merges)


def count_end(run: Run) -> None:
    if run.status == Status.FINISHED:
        _add_to(run.player_id, run.rules.size, run, started=run.revision == 0, finished=1)
    if run.is_scored:
        _raise_best(run.player_id, best_kind(run.mode, run.assisted), run.score)
        _count_top_tile(run.player_id, run.mode, run.top_tile)


def addition(player_id: int, size: int, source: Run | Totals, **amounts: int) -> compiled.Statement:
    """The update that adds to the stored totals of a size, and raises their peaks to the source's."""
    sums = [int(amounts.get(figure, 0)) for figure in FIGURES]
    sql = _ADD.format(higher="MAX" if connection.vendor == "sqlite" else "GREATEST")
    return sql, [*sums, *(getattr(source, peak) for peak in PEAKS), player_id, size]


def _add_to(player_id: int, size: int, source: Run | Totals, **amounts: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(*addition(player_id, size, source, **amounts))
        if not cursor.rowcount:
            peaks = {peak: getattr(source, peak) for peak in PEAKS}
            Totals.objects.create(player_id=player_id, size=size, **amounts, **peaks)


def _raise_best(player_id: int, kind: str, score: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_RAISE_BEST, [player_id, kind, score])


def _count_top_tile(player_id: int, mode: str, tile: int, runs: int = 1) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_COUNT_TOP_TILE, [player_id, mode, tile, runs])


def hand_over(guest: Player, member: Player) -> None:
    """Add the guest's records to the member's."""
    for totals in guest.totals.all():
        _add_to(member.pk, totals.size, totals, **{figure: getattr(totals, figure) for figure in FIGURES})
    for best in guest.bests.all():
        _raise_best(member.pk, best.kind, best.score)
    for top in guest.top_tiles.all():
        _count_top_tile(member.pk, top.mode, top.tile, top.runs)


def take_back(player: Player, unfinished: list[Run]) -> None:
    """Subtract runs that have just become practice. The totals are rebuilt only if one of them set a peak."""
    for run in (run for run in unfinished if run.revision):
        totals = player.totals.filter(size=run.rules.size)
        others_hold_peaks = totals.filter(**{f"{peak}__gt": getattr(run, peak) for peak in PEAKS})
        if not others_hold_peaks.update(started=F("started") - 1, merges=F("merges") - run.merges):
            _rebuild_totals(player)
            return


def rebuild(player: Player) -> None:
    """Recompute the player's totals, Bests and counts of top tiles from their runs."""
    _rebuild_totals(player)
    scored = player.runs.recorded().scored()
    player.bests.all().delete()
    Best.objects.bulk_create(
        Best(player=player, kind=best_kind(mode, assisted), score=score)
        for mode, assisted, score in scored.values_list("mode", "assisted").annotate(Max("score"))
    )
    player.top_tiles.all().delete()
    TopTile.objects.bulk_create(
        TopTile(player=player, mode=mode, tile=tile, runs=runs)
        for mode, tile, runs in scored.values_list("mode", "top_tile").annotate(Count("pk"))
    )


def _rebuild_totals(player: Player) -> None:
    runs, finished = player.runs.recorded(), Q(status=Status.FINISHED)
    for size in SIZES:
        figures = runs.filter(mode__in=[key for key, mode in MODES.items() if mode.size == size]).aggregate(
            started=Count("pk", filter=Q(revision__gt=0) | finished),
            finished=Count("pk", filter=finished),
            merges=Sum("merges", default=0),
            **{peak: Max(peak) for peak in PEAKS},
        )
        if figures["started"]:  # In place, since a plain batch that is being saved may have found the row already.
            Totals.objects.update_or_create(player=player, size=size, defaults=figures)
        else:
            player.totals.filter(size=size).delete()
