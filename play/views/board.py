"""What the play page, and the answer to every move, say of a run."""

import json
from typing import Any

from accounts.models import Player
from games.models import Run
from play.sync.run_snapshot import recent_actions_of, snapshot_of
from rankings import records
from rankings.eligibility import why_unranked


def board_context(
    player: Player, run: Run, with_past: bool = False, bests: dict[str, int | None] | None = None
) -> dict[str, Any]:
    bests, kind = bests or records.bests_of(player), records.best_kind(run.mode, run.assisted)
    snapshot = snapshot_of(player, run, bests) | (recent_actions_of(run) if with_past else {})
    best = records.bests_so_far(bests, [run]).get(kind) or 0
    return {
        "player": player,
        "run": run,
        "offers_undo": run.rules.undo_depth and not player.hide_undo,
        "unranked": snapshot["unranked"],
        "best": best,
        "holds_best": run.counts and run.is_scored and 0 < run.score == best,
        "cells": ",".join(map(str, run.cells)),
        "truth": json.dumps(snapshot, separators=(",", ":")),
    }


def asks_before_undo(player: Player, run: Run) -> bool:
    return run.counts and not run.assisted and (player.ask_before_undo or not why_unranked(run, player))
