"""The modes, as data."""

from dataclasses import dataclass

from games.engine.board import is_locked
from games.engine.state import State

GOAL_TILE = 2048
SPRINT_MOVES = 300


@dataclass(frozen=True)
class Mode:
    key: str
    name: str
    size: int = 4
    move_limit: int | None = None
    undo_depth: int = 0
    goal_tile: int | None = None
    has_rankings: bool = True
    dated: bool = False
    earns_trophies: bool = True

    def is_over(self, state: State) -> bool:
        """Whether no further move can be made."""
        return state.move_count == self.move_limit or is_locked(state.cells)


def _other_size(key: str, name: str, size: int, goal_tile: int = GOAL_TILE) -> Mode:
    return Mode(key, name, size, undo_depth=50, goal_tile=goal_tile, has_rankings=False, earns_trophies=False)


MODES = {
    mode.key: mode
    for mode in (
        Mode("classic", "Classic", undo_depth=50, goal_tile=GOAL_TILE),
        Mode("relaxed", "Relaxed", size=5, undo_depth=50, goal_tile=GOAL_TILE, has_rankings=False),
        Mode("sprint", "Sprint 300", move_limit=SPRINT_MOVES),
        Mode("daily", "Daily", move_limit=SPRINT_MOVES, dated=True),
        _other_size("mini", "Mini", 3, goal_tile=256),
        _other_size("large", "Large", 6),
        _other_size("huge", "Huge", 8),
    )
}
# For each size of board, its mode with no move limit.
PLAIN_MODES = {mode.size: mode for mode in MODES.values() if mode.move_limit is None}
