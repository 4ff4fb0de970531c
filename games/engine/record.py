"""Records: all that it takes to play a game again."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any

from games.engine.board import DIRECTIONS, Cells

Tile = tuple[int, int]  # Its square and its value.
LONGEST_TIME = 2**31  # Milliseconds before one move: over three weeks.


class RecordError(ValueError):
    """A record cannot be used; the message says why."""


class MalformedRecord(RecordError):
    """The text is not a record."""


@dataclass(frozen=True)
class Record:
    """Format 1 is a mode, a seed and the moves. Format 2 adds a `start`, and may have `tiles` in place of the seed."""

    mode: str
    seed: int
    moves: str
    start: Cells = ()  # The board before the first move. Without it, the seed deals the opening.
    tiles: tuple[Tile, ...] | None = None  # The new tile after each move, in a game played elsewhere.
    times: tuple[int | None, ...] = ()  # The milliseconds before each move, where they were kept.

    def first(self, move_count: int) -> "Record":
        """The same game, stopped after so many moves."""
        tiles = None if self.tiles is None else self.tiles[:move_count]
        return replace(self, moves=self.moves[:move_count], tiles=tiles, times=self.times[:move_count])

    def as_text(self) -> str:
        return json.dumps(self.as_json(), separators=(",", ":"))

    def as_json(self) -> dict[str, Any]:
        if not self.start:
            return {"format": 1, "mode": self.mode, "seed": self.seed, "moves": self.moves}
        head = {"format": 2, "mode": self.mode, "start": list(self.start)}
        if self.tiles is None:
            return {**head, "seed": self.seed, "moves": self.moves}
        times = {"times": list(self.times)} if self.times else {}
        return {**head, "moves": self.moves, "tiles": [list(tile) for tile in self.tiles], **times}


def clean_moves(text: str, letters: str = DIRECTIONS) -> str:
    """Moves as people write them (any case, any white space) in their stored form."""
    moves = "".join(text.split())
    if stray := re.search(f"[^{letters}{letters.lower()}]", moves):
        raise MalformedRecord(
            f"Move {stray.start() + 1} is {stray.group()!r}, which is not one of {', '.join(letters)}."
        )
    return moves.upper()
