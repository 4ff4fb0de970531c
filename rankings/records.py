"""Keeping and reading per-size statistics and Bests. Writers hold the player's lock."""

from django.db import connection
from django.db.models import Count, Max, Q, Sum

from accounts import compiled
from accounts.models import Player
from games.engine import MODES
from games.models import Run, Status
from games.moves import Played
from rankings.models import Best, Totals

SIZES = sorted({mode.size for mode in MODES.values()})
# These sizes, and their Bests, are listed for everyone. The others appear once they have been played.
MAIN_SIZES = sorted({mode.size for mode in MODES.values() if mode.earns_trophies})
FIGURES = ("started", "finished", "merges")


def best_kind(mode: str, assisted: bool) -> str:
    return f"{mode}_assisted" if assisted else mode


BEST_KINDS = [
    best_kind(key, undo) for key, mode in MODES.items() for undo in (False, True) if mode.undo_depth or not undo
]
MAIN_BEST_KINDS = [kind for kind in BEST_KINDS if MODES[kind.removesuffix("_assisted")].size in MAIN_SIZES]


_BESTS = compiled.Query(lambda: Best.objects.filter(player=compiled.PLAYER).values_list("kind", "score"))
# Most moves run this, and the ORM would take longer to write it than the database does to run it.
_ADD = """
    UPDATE rankings_totals SET started = started + %s, finished = finished + %s, merges = merges + %s
    WHERE player_id = %s AND size = %s
"""


def bests_of(player: Player) -> dict[str, int | None]:
    return {**dict.fromkeys(MAIN_BEST_KINDS), **dict(_BESTS.rows(player=player.pk) if player.pk else [])}


def totals_of(player: Player) -> dict[int, dict[str, int]]:
    stored = {row.pop("size"): row for row in Totals.objects.of(player).values("size", *FIGURES)}
    return {size: stored.get(size) or dict.fromkeys(FIGURES, 0) for size in sorted({*MAIN_SIZES, *stored})}


def count_moves(run: Run, played: Played) -> None:
    _add(run, started=played.started, merges=played.merges)


def count_end(run: Run) -> None:
    if run.status == Status.FINISHED:
        _add(run, started=run.revision == 0, finished=1)
    if run.is_scored:
        kind = best_kind(run.mode, run.assisted)
        best, _ = Best.objects.get_or_create(player_id=run.player_id, kind=kind, defaults={"score": run.score})
        if run.score > best.score:
            best.score = run.score
            best.save(update_fields=["score"])


def _add(run: Run, **amounts: int) -> None:
    if not any(amounts.values()):
        return
    with connection.cursor() as cursor:
        cursor.execute(_ADD, [*(int(amounts.get(figure, 0)) for figure in FIGURES), run.player_id, run.rules.size])
        if not cursor.rowcount:
            Totals.objects.create(player_id=run.player_id, size=run.rules.size, **amounts)


def rebuild(player: Player) -> None:
    """Make the player's totals and Bests anew from their runs."""
    runs, finished = player.runs.recorded(), Q(status=Status.FINISHED)
    player.totals.all().delete()
    for size in SIZES:
        figures = runs.filter(mode__in=[key for key, mode in MODES.items() if mode.size == size]).aggregate(
            started=Count("pk", filter=Q(revision__gt=0) | finished),
            finished=Count("pk", filter=finished),
            merges=Sum("merges", default=0),
        )
        if figures["started"]:
            Totals.objects.create(player=player, size=size, **figures)
    player.bests.all().delete()
    Best.objects.bulk_create(
        Best(player=player, kind=best_kind(mode, assisted), score=score)
        for mode, assisted, score in runs.scored().values_list("mode", "assisted").annotate(Max("score"))
    )
