"""Applying a batch of actions to a run."""

import copy
from collections import deque
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import compiled
from games import log
from games.engine import UNDO, Mode, State, Trail, move
from games.errors import Refused
from games.models import Run
from games.names import mode_name

MAX_BATCH = 1000
# The fields that a batch of moves may change.
PLAYED_FIELDS = (
    *State._fields,
    *("top_tile", "peak_tile", "peak_score", "peak_pairs", "peak_move"),
    *("undo_base", "undo_moves", "revision", "log_tail", "batch_tail"),
    *("assisted", "by_token", "unranked", "last_move_at"),
)
save = compiled.Update(Run, *PLAYED_FIELDS).save


class Played(NamedTuple):
    """What a batch did, for updating totals and trophies."""

    started: bool = False
    merges: int = 0  # Below zero when more were undone than made.
    undone_merges: int = 0  # How far the run's merges stood above their final count at any point.
    reached_goal: bool = False
    only_slid: bool = False  # No total or peak has changed, as after a third of all moves.


NOTHING = Played(only_slid=True)  # What a batch did if none of its actions counted.


def apply(run: Run, actions: str, batch: str = "") -> Played:
    """Play the actions, skipping moves that change nothing or come after the end. The caller saves the run."""
    accepted, history = _simulate(run, actions)
    if not accepted:
        return NOTHING
    goal, peak_tile, merges, started = run.rules.goal_tile, run.peak_tile, run.merges, run.revision == 0
    run.state, run.last_move_at = history[-1], timezone.now()
    run.assisted |= UNDO in accepted
    raised_peaks = _raise_peaks(run, history)
    log.append(run, accepted, batch)
    return Played(
        started=started,
        merges=run.merges - merges,
        undone_merges=max(state.merges for state in history) - run.merges,
        reached_goal=goal is not None and peak_tile < goal <= run.peak_tile,
        only_slid=not (started or raised_peaks) and all(state.merges == merges for state in history),
    )


def preview(run: Run, actions: str) -> Run:
    """A copy of the run as these actions would leave it, except for its log. Nothing is written."""
    played = copy.copy(run)
    for first in range(0, len(actions), MAX_BATCH):
        history = _simulate(played, actions[first : first + MAX_BATCH])[1]
        played.state = history[-1]
        _raise_peaks(played, history)
    played.assisted |= UNDO in actions
    return played


def _simulate(run: Run, actions: str) -> tuple[str, list[State]]:
    """The actions that count and the state after each. Of the run, only the Undo trail is updated."""
    rules, state, trail = run.rules, run.state, run.trail
    # The states before the trail's moves are worked out only if this batch needs them.
    earlier = deque(trail.stack(run.seed) if UNDO in actions else (), maxlen=rules.undo_depth)
    moves, accepted, history = trail.moves, "", []
    for action in actions:
        if state.move_count == rules.move_limit:
            break
        if action == UNDO:
            if not earlier:
                raise Refused(_why_no_undo(rules), run)
            state, moves = earlier.pop(), moves[:-1]
        elif after := move(state, run.seed, action):
            earlier.append(state)
            state, moves = after, moves + action
        else:
            continue
        accepted += action
        history.append(state)
    if UNDO in actions or len(earlier) == rules.undo_depth:
        run.trail = Trail(earlier[0], moves[-len(earlier) :]) if earlier else Trail(state)
    else:
        run.trail = Trail(trail.base, moves).trimmed(run.seed, rules.undo_depth)
    return accepted, history


def _raise_peaks(run: Run, history: list[State]) -> bool:
    """Return whether any peak rose."""
    before = run.peak_tile, run.peak_score, run.peak_move, run.peak_pairs
    boards, scores, _, _, best_moves, pairs = zip(*history, strict=True)
    run.peak_tile = max(run.peak_tile, *map(max, boards))
    run.peak_score = max(run.peak_score, *scores)
    run.peak_move = max(run.peak_move, *best_moves)
    run.peak_pairs = max(run.peak_pairs, *pairs)
    return before != (run.peak_tile, run.peak_score, run.peak_move, run.peak_pairs)


def _why_no_undo(rules: Mode) -> str:
    if rules.undo_depth:
        return _("There is nothing to undo.")
    return _("%(mode)s has no Undo.") % {"mode": mode_name(rules.key)}
