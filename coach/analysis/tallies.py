"""What the playouts of one move have shown so far."""

from math import hypot, sqrt
from typing import NamedTuple
from zlib import crc32

from django.utils.functional import cached_property

from coach.analysis.playouts import play_out
from coach.reports.records import LOCK_MOVES
from games.bots.coach import UNLIMITED
from games.bots.late_table import familiar
from games.bots.packed import WAYS, slide
from games.bots.risk import EXACT_TILES, lock_risk


class Measure(NamedTuple):
    """What a move is judged by, and the least loss that earns each grade."""

    name: str
    inaccuracy: float
    mistake: float
    blunder: float


LOCK = Measure("lock", 3, 8, 20)  # Percentage points on the chance of a lock.
POINTS = Measure("points", 30, 100, 400)


def measure_for(moves_left: int) -> Measure:
    """An endless run counts down from `UNLIMITED`, and never gets near half of it."""
    return LOCK if moves_left > UNLIMITED // 2 else POINTS


class Tally:
    """Playouts are seeded by the slid board, so a move always gets the same figures, whatever the run's seed."""

    def __init__(self, board: int, direction: str, moves_left: int) -> None:
        self.measure = measure_for(moves_left)
        self._after, self._points = slide(familiar(board), WAYS.index(direction))
        self._unshrunk = slide(board, WAYS.index(direction))[0]
        self._left = moves_left - 1
        self._rng = crc32(self._after.to_bytes(8, "little", signed=True)) | 1
        self.playouts = self._locks = self._total = self._squares = 0

    def extend_to(self, playouts: int) -> None:
        if (more := playouts - self.playouts) <= 0:
            return
        endless = self.measure is LOCK
        moves = LOCK_MOVES if endless else self._left
        played = play_out(self._after, moves, self._left, more, self._rng, until_safe=endless)
        self.playouts, self._rng = playouts, played.rng
        self._locks += played.locks
        self._total += played.total
        self._squares += played.squares

    @property
    def locked(self) -> float:
        """The percentage of playouts that locked, or the exact chance of an early lock if they fell short of that."""
        return max(100 * self._locks / self.playouts, self._locks_early)

    @cached_property
    def _locks_early(self) -> float:
        exact = 100 * lock_risk(self._unshrunk, min(EXACT_TILES, self._left))
        return max(exact, round(exact))  # A reason shows it rounded.

    @property
    def is_safe(self) -> bool:
        """Whether the move locks so seldom that no other can be measurably better."""
        return self.measure is LOCK and self.locked < LOCK.inaccuracy

    @property
    def figure(self) -> float:
        return self.locked if self.measure is LOCK else self._points + self._total / self.playouts

    @property
    def cost(self) -> float:
        """The figure, signed so that less is better."""
        return self.figure if self.measure is LOCK else -self.figure

    @property
    def error(self) -> float:
        """The figure's standard error. It allows for one more lock, since a few playouts can miss a rare one."""
        if self.measure is LOCK:
            share = (self._locks + 1) / (self.playouts + 2)
            return 100 * sqrt(share * (1 - share) / self.playouts)
        mean = self._total / self.playouts
        variance = max(self._squares / self.playouts - mean**2, 0)
        return hypot(sqrt(variance / self.playouts), mean / self.playouts)
