"""When the coach refuses advice, so that it never helps a run that counts.

Of a run in play, it knows the first 5,000 boards, those that Undo can reach, and those a few unsaved moves ahead.
"""

from itertools import takewhile

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from coach.positions.orientations import all_orientations
from coach.spoilers import daily_spoiled_by, matches_any
from dailies.status import DailyStatus
from games import log
from games.engine import DIRECTIONS, MODES, Cells, Record, State, move, states
from games.kinds import KINDS, Kind
from games.models import Run

_UNSAVED_MOVES = 6  # How far ahead of the server another device's board is looked for.


def why_no_advice(player: Player, run: Run) -> str:
    """Why a review or a hint is refused. Empty if advice on these tiles cannot affect any result."""
    if run.puzzle and DailyStatus(player).can_record(run.puzzle):
        return _daily_comes_first(run.puzzle)
    if _shares_tiles_with_a_run_in_play(player, run):
        return _("Another of your runs has these tiles and is still in play. The coach waits until it has ended.")
    if _shares_tiles_with_a_round_in_play(player, run):
        return _("A room's round on these tiles is still being played. The coach waits until it has ended.")
    return why_no_advice_on_import(player, run.origin if run.practice and run.origin else run)


def why_no_import(player: Player, record: Record) -> str:
    if MODES[record.mode].size != 4:  # The coach has no advice for other boards.
        return ""
    if number := daily_spoiled_by(player, record):
        words = _("This game has the tiles of Daily #%(number)d. You can import it once you have played that.")
        return words % {"number": number}
    if matches_any(record, runs_in_play(player)):
        return _("This game matches a run of yours that is still in play. You can import it once that has ended.")
    return ""


def why_no_advice_on_import(player: Player, run: Run) -> str:
    """A run on an import's tiles may have begun since it was imported. Any other kind of run costs no query."""
    if not run.is_imported or run.rules.size != 4:
        return ""
    record = log.record_of(run)
    if number := daily_spoiled_by(player, record):
        return _daily_comes_first(number)
    if matches_any(record, runs_in_play(player)):
        return _("Another of your runs has these tiles and is still in play. The coach waits until it has ended.")
    return ""


def _daily_comes_first(number: int) -> str:
    words = _("You still have your try at Daily #%(number)d. The coach waits until you have played it.")
    return words % {"number": number}


def _shares_tiles_with_a_run_in_play(player: Player, run: Run) -> bool:
    """Checks the seed as well as the origin, since a practice run can start from another practice run."""
    others = Run.objects.of(player).open().exclude(kind=Kind.PRACTICE).exclude(pk=run.pk).filter(seed=run.seed)
    return bool(run.practice and run.origin and run.origin.is_open) or any(other.is_open for other in others)


def _shares_tiles_with_a_round_in_play(player: Player, run: Run) -> bool:
    """A player whose board has locked has no open run, but may start again on the same tiles."""
    if Kind.ROOM not in {run.kind, run.origin and run.origin.kind}:
        return False
    same_tiles = Run.objects.of(player).filter(kind=Kind.ROOM, seed=run.seed)
    return same_tiles.filter(room_try__round__ends_at__gt=timezone.now()).exists()


def why_no_hint(player: Player, run: Run) -> str:
    if not KINDS[run.kind].allows_hints:
        return _("The coach gives hints in practice runs only.")
    if run.rules.size != 4:
        return _("The coach gives hints on 4×4 boards only.")
    if not run.is_open or run.queued_at:
        return _("This run is not in play.")
    return why_no_advice(player, run)


def why_no_study(player: Player, cells: Cells) -> str:
    """Why the coach will not discuss a 4×4 board. Empty unless it is in a run of the player's that still counts."""
    boards, total = all_orientations(cells), sum(cells)
    if any(state.cells in boards for run in runs_in_play(player) for state in _states_near(run, total)):
        return _("This board is in a run that you are still playing. The coach waits until that run has ended.")
    return ""


def runs_in_play(player: Player) -> list[Run]:
    """A room's ended run is among them while its round is on, since the player may start again on the same tiles."""
    runs = Run.objects.of(player)
    in_a_round = runs.filter(kind=Kind.ROOM, room_try__round__ends_at__gt=timezone.now())
    still_open = [run for run in runs.open().exclude(kind=Kind.PRACTICE) if run.is_open]
    return [run for run in {*still_open, *in_a_round} if run.rules.size == 4]


def _states_near(run: Run, total: int) -> list[State]:
    """Those of the run's states whose tiles could add up to `total`. Every move raises that sum."""
    if total >= sum(run.cells):
        return _states_ahead(run, total)
    if total >= sum(run.trail.base.cells):
        return run.trail.stack(run.seed)
    if total > 4 * log.QUICK_REPLAY:
        return []
    early = states(log.record_of(run).first(log.QUICK_REPLAY))
    return list(takewhile(lambda state: sum(state.cells) <= total, early))


def _states_ahead(run: Run, total: int) -> list[State]:
    """The present state, or those that a few unsaved moves can have led to."""
    if total > sum(run.cells) + 4 * _UNSAVED_MOVES:
        return []
    reached = [run.state]
    for _move in range(_UNSAVED_MOVES):
        if reached and sum(reached[0].cells) < total:
            moved = (move(state, run.seed, way) for state in reached for way in DIRECTIONS)
            reached = list({state.cells: state for state in moved if state}.values())
    return reached
