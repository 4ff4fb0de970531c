"""Which games must wait to be imported, because their review would help a run that counts.

A file need not name its seed, so a game is known by its boards.
"""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from coach.fairness import runs_in_play
from coach.positions.orientations import all_orientations
from dailies.models import Puzzle
from dailies.status import DailyStatus
from games.engine import MODES, IllegalMove, Record, states
from games.models import Run

_MOVES_COMPARED = 10
_TELLING_SUM = 64  # Boards whose tiles add up to less turn up in many games by chance.


def why_not_yet(player: Player, record: Record) -> str:
    if MODES[record.mode].size != 4:  # The coach has no advice for other boards.
        return ""
    for number, seed in _dailies_to_come(player):
        if _is_dealt_by(seed, record):
            words = _("This game has the tiles of Daily #%(number)d. You can import it once you have played that.")
            return words % {"number": number}
    in_play = runs_in_play(player)
    if any(_is_dealt_by(run.seed, record) for run in in_play) or _passes_through(record, in_play):
        return _("This game matches a run of yours that is still in play. You can import it once that has ended.")
    return ""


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
    return bool(boards) and any(state.cells in boards for state in states(record))
