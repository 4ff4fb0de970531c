"""Checking an entry by replay. A stored value is trusted only if the moves reproduce it."""

from dailies.models import Puzzle
from games import log
from games.engine import UNDO, IllegalMove, Record, RecordError, replay
from games.engine.record import clean_moves
from games.models import Run
from rankings.models import Entry
from rankings.rejections import code

# A held key gives 9 moves a second and frantic drumming about 15, in bursts.
HUMAN_MOVES_A_SECOND = 20
_ENOUGH_MOVES_TO_JUDGE = 100


def fault_in(entry: Entry) -> str:
    """Why the entry must be rejected, as a code that `rejections.explain` reads; empty if it is valid."""
    run, actions = entry.run, log.actions_of(entry.run)
    if UNDO in actions:
        return code("undo")
    if (entry.mode, entry.puzzle) != (run.mode, run.puzzle) or not run.rules.has_rankings:
        return code("wrong_board")
    if run.puzzle and not Puzzle.objects.filter(number=run.puzzle, seed=run.seed).exists():
        return code("other_tiles", run.puzzle)
    try:
        state = replay(Record(run.mode, run.seed, clean_moves(actions)))
    except IllegalMove as error:
        return code("illegal_move", error.number)
    except RecordError:
        return code("unreadable")
    if state.move_count != run.move_count:
        return code("move_count", state.move_count, run.move_count)
    if not state.score == run.score == entry.score:
        return code("score", state.score)
    if list(state.cells) != run.cells:
        return code("other_board")
    return "" if run.rules.dated or run.rules.is_over(state) else code("unfinished")


def is_too_fast(run: Run) -> bool:
    """Judged from the run's creation, since moves made offline arrive in a burst but were made after it."""
    seconds = ((run.last_move_at or run.created_at) - run.created_at).total_seconds()
    return run.move_count >= _ENOUGH_MOVES_TO_JUDGE and run.move_count > HUMAN_MOVES_A_SECOND * seconds
