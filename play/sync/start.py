"""The start of a run, as a browser's first batch describes it."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

from accounts.models import Player
from games import runs
from games.engine import Cells, Mode
from games.models import Run


@dataclass(frozen=True)
class Start:
    """What the browser says of a run that it began."""

    ticket: str
    mode: Mode
    puzzle: int | None
    seed: int  # The one that it played on. Only a practice run uses it unchecked.
    age: timedelta
    # The open run that the player agreed to end, and its revision on their screen.
    replaces: UUID | None = None
    seen: int = 0
    length: int = 0  # The moves made so far.
    complete: bool = False  # Played to its end.
    can_ask: bool = False  # The player has only just begun, and is looking at it.
    declined: bool = False  # Asked, they chose to keep the other run.
    cells: Cells = ()  # A set position.
    guide_corner: str = ""

    @property
    def is_practice(self) -> bool:
        return bool(self.cells or self.guide_corner)

    @property
    def game(self) -> str:
        """What tells it from another start on the same ticket. Stored runs' ids are derived from this."""
        return f"{self.mode.key}:{self.puzzle}" + (f":{self.cells}:{self.guide_corner}" if self.is_practice else "")

    def draft(self, player: Player, seed: int, **fields: Any) -> Run:
        fields |= {"puzzle": self.puzzle, "guide_corner": self.guide_corner}
        return runs.draft(player, self.mode, seed, self.cells, **fields)
