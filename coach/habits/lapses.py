"""The moves of a game that did not keep a habit. Home is at the bottom left."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coach.habits.advice import broken_habit
from coach.habits.rules import HABITS, chain, open_moves
from games.engine import Cells

_NEIGHBOURS = (*((n, n + 1) for n in range(16) if n % 4 < 3), *((n, n + 4) for n in range(12)))

Gains = dict[str, int]  # By direction: how much higher a habit marks that move than the played one.


class Lapse(NamedTuple):
    habit: str
    move: int  # Counted from 0, so it is also the index of the board before it.
    better: str = ""
    loss: int = 0


def rare_lapses(boards: Sequence[Cells], played: str) -> Iterator[Lapse]:
    """Danger and the chain, over every move. The next board shows cheaply which moves could have broken them."""
    weights = [sum(chain(cells)) for cells in boards]
    for move, direction in enumerate(played):
        if (loss := weights[move] - weights[move + 1]) > 0 or all(boards[move + 1]):
            habit = broken_habit(boards[move], open_moves(boards[move]), direction)
            if habit in ("danger", "chain"):
                yield Lapse(habit, move, loss=loss if habit == "chain" else 0)


class Choice:
    """One move beside its rivals. It is not faulted for a habit that it gave up for a more important one."""

    def __init__(self, move: int, cells: Cells, played: str) -> None:
        self.move, self.played, self.rivals = move, played, open_moves(cells)
        self.after = self.rivals.pop(played)
        self.danger = self._drop_worse("danger")
        self.corner = self._drop_worse("corner")
        self.directions = self._drop_worse("directions")
        self.chain = self._drop_worse("chain")
        self.pairs = self._drop_worse("pairs")
        room, order = self._gains("room"), self._gains("zigzag")
        self.room = {way: gain for way, gain in room.items() if self.pairs[way] or order[way] >= 0}
        # Order settles only what pairs and room leave open.
        even = [] if any(self.pairs[way] for way in room) else [way for way in room if not room[way]]
        self.order = {way: order[way] for way in even if order[way] and order[way] * self._smoother_by(way) > 0}

    def gains_for(self, habit: str) -> Gains:
        rare = {"danger": self.danger, "corner": self.corner, "chain": self.chain}
        return (rare | self._common_gains())[habit]

    def _common_gains(self) -> dict[str, Gains]:
        return {"directions": self.directions, "pairs": self.pairs, "room": self.room, "zigzag": self.order}

    def lapses(self) -> Iterator[Lapse]:
        for habit, gains in self._common_gains().items():
            if gains and (loss := max(gains.values())) > 0:
                yield Lapse(habit, self.move, next(way for way in gains if gains[way] == loss), loss)

    def _gains(self, habit: str) -> Gains:
        if not self.rivals:
            return {}
        mark = HABITS[habit].mark
        own = mark(self.played, self.after)
        return {way: mark(way, after) - own for way, after in self.rivals.items()}

    def _drop_worse(self, habit: str) -> Gains:
        gains = self._gains(habit)
        for way, gain in gains.items():
            if gain < 0:
                del self.rivals[way]
        return gains

    def _smoother_by(self, way: str) -> int:
        """Keeping neighbours close in value is another good way to keep order. A rival counts if both ways agree."""
        return _gaps(self.after.cells) - _gaps(self.rivals[way].cells)


def _gaps(cells: Cells) -> int:
    return sum(abs(cells[a].bit_length() - cells[b].bit_length()) for a, b in _NEIGHBOURS if cells[a] and cells[b])
