"""Checking an entry by replay. Nothing stored about the run is believed until the moves produce it."""

from dailies.models import Puzzle
from games import log
from games.engine import UNDO, Record, RecordError, replay
from games.engine.record import clean_moves
from games.models import Run
from rankings.models import Entry

# A held key gives 9 moves a second and frantic drumming about 15, in bursts.
HUMAN_MOVES_A_SECOND = 20
_ENOUGH_MOVES_TO_JUDGE = 100


def fault_in(entry: Entry) -> str:
    """Why the entry must be rejected; empty if it is sound."""
    run, actions = entry.run, log.actions_of(entry.run)
    if UNDO in actions:
        return "Its log holds an Undo."
    if (entry.mode, entry.puzzle) != (run.mode, run.puzzle) or not run.rules.has_rankings:
        return "It was entered on the wrong board."
    if run.puzzle and not Puzzle.objects.filter(number=run.puzzle, seed=run.seed).exists():
        return f"Its tiles are not those of Daily #{run.puzzle}."
    try:
        state = replay(Record(run.mode, run.seed, clean_moves(actions)))
    except RecordError as error:
        return f"Its moves cannot be replayed. {error}"
    if state.move_count != run.move_count:
        return f"Its log holds {state.move_count:,} moves, not {run.move_count:,}."
    if not state.score == run.score == entry.score:
        return f"Its moves score {state.score:,}, which is not the score that was stored."
    if list(state.cells) != run.cells:
        return "Its moves lead to a different board."
    return "" if run.rules.dated or run.rules.is_over(state) else "It was not played to its end."


def is_too_fast(run: Run) -> bool:
    """Judged from the run's creation, since moves made offline arrive in a burst but were made after it."""
    seconds = ((run.last_move_at or run.created_at) - run.created_at).total_seconds()
    return run.move_count >= _ENOUGH_MOVES_TO_JUDGE and run.move_count > HUMAN_MOVES_A_SECOND * seconds
