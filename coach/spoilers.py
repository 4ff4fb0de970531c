"""Whether a game from a file matches a run that counts, so that its review would help that run.

A file need not name its seed, so a game is known by its boards.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from django.db.models import Q

from accounts.models import Player
from coach.positions.orientations import all_orientations
from dailies.models import Puzzle
from dailies.status import DailyStatus
from games.engine import IllegalMove, Record, states
from games.models import Run

_MOVES_COMPARED = 10
_TELLING_SUM = 64  # Boards whose tiles add up to less turn up in many games by chance.


def daily_spoiled_by(player: Player, record: Record) -> int | None:
    """The number of a Daily that has this game's tiles, and that the player can still record."""
    return next((number for number, seed in _dailies_to_come(player) if _is_dealt_by(seed, record)), None)


def matches_any(record: Record, runs: Sequence[Run]) -> bool:
    return any(_is_dealt_by(run.seed, record) for run in runs) or _passes_through(record, runs)


def _dailies_to_come(player: Player) -> list[tuple[int, int]]:
    """The number and seed of each that the player can record, now or later. Other time zones are ahead of theirs."""
    status = DailyStatus(player)
    first = status.today + (not status.can_record(status.today))
    earlier = [each.puzzle for each in status.recordable_puzzles]
    return list(Puzzle.objects.filter(Q(number__gte=first) | Q(number__in=earlier)).values_list("number", "seed"))


def _is_dealt_by(seed: int, record: Record) -> bool:
    if record.tiles is None and record.seed == seed:
        return True
    beginning = record.first(_MOVES_COMPARED)
    try:
        return list(states(beginning)) == list(states(Record("classic", seed, beginning.moves)))
    except IllegalMove:
        return False


def _passes_through(record: Record, runs: Iterable[Run]) -> bool:
    """Whether it has the present board of one of these runs, in any orientation."""
    telling = [run.state.cells for run in runs if sum(run.cells) >= _TELLING_SUM]
    boards = {turned for cells in telling for turned in all_orientations(cells)}
    largest = max(map(sum, telling), default=0)  # Every move raises the sum, so the rest need not be replayed.
    return any(state.cells in boards for state in takewhile(lambda state: sum(state.cells) <= largest, states(record)))
