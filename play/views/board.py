"""What the play page, and the answer to every move, say of a run."""

import json
from typing import Any

from accounts.formatting import grouped
from accounts.models import Player
from games.models import Run, Status
from play.sync.run_snapshot import recent_actions_of, snapshot_of
from rankings import records
from rankings.eligibility import why_unranked


def board_context(
    player: Player, run: Run, with_past: bool = False, bests: dict[str, int | None] | None = None
) -> dict[str, Any]:
    snapshot = snapshot_of(player, run, bests or records.bests_of(player)) | (
        recent_actions_of(run) if with_past else {}
    )
    best = snapshot["bests"][run.assisted]
    counts = run.counts and run.present_status != Status.DISCARDED
    return {
        "player": player,
        "run": run,
        "offers_undo": run.rules.undo_depth and not player.hide_undo,
        "unranked": snapshot["unranked"],
        "best": grouped(max(best, run.score * counts)),
        "holds_best": counts and 0 < run.score == best,
        "score": grouped(run.score),
        "cells": ",".join(map(str, run.cells)),
        "truth": json.dumps(snapshot, separators=(",", ":")),
    }


def asks_before_undo(player: Player, run: Run) -> bool:
    return run.counts and not run.assisted and (player.ask_before_undo or not why_unranked(run, player))
