"""How long a page should wait between batches of moves, so that this process keeps time to spare.

The pace is worked out from how many runs are in play and what a batch costs, neither of which depends much on the
pace. One taken from the queue's length would swing, since players act on it only seconds later.
"""

from collections import OrderedDict, deque
from typing import NamedTuple

LONGEST_SECONDS = 10.0
_WINDOW_SECONDS = 12  # Longer than any pace, so that it sees every run in play.
_BUSY_SHARE = 0.7  # Of the process's time, for moves and all else together.
_LONG_SECONDS, _FULL_SHARE = 4.0, 0.9  # Before it asks for a longer wait than this, the process gets this busy.
# A crowd's arrival makes the estimate too high. So past 4 s the pace only creeps up, and only while batches queue.
_CREEP, _QUEUE_SECONDS = 0.2, 0.5
_LEAST_SHARE = 0.25  # For moves, however much else there is to do.
_FREE_SECONDS = 0.15  # While a batch for every run takes less than this in all, nobody is asked to wait.
_FEW_RUNS = 25  # So few make no queue to speak of, and their batches are too few to judge the cost by.
_EASING = 5  # Past that, the pace climbs at this slope to its full value, and so never jumps.
# One request that met a lock or an outage says little about the next.
_DEAREST_BATCH, _DEAREST_OTHER = 0.05, 0.25


class _Served(NamedTuple):
    at: float
    cost: float
    is_batch: bool


class Pacer:
    """Times and costs are in seconds."""

    def __init__(self) -> None:
        self._seen_at: OrderedDict[str, float] = OrderedDict()
        self._served: deque[_Served] = deque()
        self._batches, self._batch_cost, self._other_cost = 0, 0.0, 0.0
        self._ceiling, self._noted_at = _LONG_SECONDS, 0.0

    def expect(self, now: float, run: str) -> None:
        """A batch has arrived. Counted from now, a sudden crowd is known by the time of its first answers."""
        self._seen_at[run] = now
        self._seen_at.move_to_end(run)
        while next(iter(self._seen_at.values())) < now - _WINDOW_SECONDS:
            self._seen_at.popitem(last=False)

    def forget(self, run: str) -> None:
        self._seen_at.pop(run, None)

    def note(self, now: float, cost: float, is_batch: bool, queued: float = 0) -> None:
        """A request has been served."""
        self._served.append(served := _Served(now, min(cost, _DEAREST_BATCH if is_batch else _DEAREST_OTHER), is_batch))
        self._count(served, 1)
        while self._served[0].at < now - _WINDOW_SECONDS:
            self._count(self._served.popleft(), -1)
        risen = self._ceiling + _CREEP * min(now - self._noted_at, 1) * (queued > _QUEUE_SECONDS)
        self._ceiling, self._noted_at = max(min(self._wanted(), risen), _LONG_SECONDS), now

    def _count(self, served: _Served, sign: int) -> None:
        if served.is_batch:
            self._batches += sign
            self._batch_cost += sign * served.cost
        else:
            self._other_cost += sign * served.cost

    def milliseconds(self) -> int:
        return int(round(1000 * min(self._wanted(), self._ceiling), -1))

    def _wanted(self) -> float:
        if len(self._seen_at) <= _FEW_RUNS:
            return 0
        one_round = len(self._seen_at) * self._batch_cost / max(self._batches, 1)
        easing_in = max(one_round - _FREE_SECONDS, 0) * _EASING
        wanted = min(one_round / self._share_within(_BUSY_SHARE), _LONG_SECONDS)
        needed = min(one_round / self._share_within(_FULL_SHARE), LONGEST_SECONDS)
        return min(max(wanted, needed), easing_in)

    def _share_within(self, limit: float) -> float:
        """The share of the time that is left for moves."""
        return max(limit - self._other_cost / _WINDOW_SECONDS, _LEAST_SHARE)
