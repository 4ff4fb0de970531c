"""What a browser is told of a run: the `RunSnapshot` of static/js/sync/journal.js."""

from typing import Any

from accounts.models import Player
from games import log, times
from games.models import Run
from rankings import records
from rankings.eligibility import why_unranked

_PAST_ACTIONS = 2000


def recent_actions_of(run: Run) -> dict[str, Any]:
    """For a browser that did not play the latest actions itself, so that it could send them if the server lost them."""
    return {"past": log.between(run, max(run.revision - _PAST_ACTIONS, 0), run.revision)} if run.is_open else {}


def snapshot_of(player: Player, run: Run, bests: dict[str, int | None]) -> dict[str, Any]:
    rules, unranked = run.rules, why_unranked(run, player)
    return {
        "id": str(run.pk),
        "mode": run.mode,
        "kind": run.kind,
        "counts": run.counts,
        "title": run.title,
        "puzzle": run.puzzle,
        "began": int(run.created_at.timestamp() * 1000),
        "moveLimit": rules.move_limit,
        "undoDepth": rules.undo_depth,
        "goalTile": rules.goal_tile,
        "seed": run.seed,
        "revision": run.revision,
        "open": run.is_open,
        "status": run.present_status,
        "state": run.state,
        "trail": run.trail,
        "assisted": run.assisted,
        "ranked": not unranked,
        "unranked": unranked,
        "peakTile": run.peak_tile,
        "bests": [bests.get(records.best_kind(run.mode, assisted)) or 0 for assisted in (False, True)],
        **_extras(player, run),
    }


def _extras(player: Player, run: Run) -> dict[str, Any]:
    """What only some runs have, left out of the others' answers."""
    timed = run.play_time is not None
    extras = {
        "startCells": run.start,
        "guideCorner": run.guide_corner,
        "times": timed and {"total": run.play_time, "splits": run.splits},
        "bestSplits": (timed or not run.revision) and times.best_splits(player, run),
    }
    return {name: value for name, value in extras.items() if value}
