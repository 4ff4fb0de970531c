"""Starting and ending runs."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from games.engine import Mode, opening
from games.errors import Refused
from games.models import Run, Status
from games.models.runs import KEPT_FROM_MOVE

_ENDED: dict[str, StrOrPromise] = {
    Status.FINISHED: gettext_lazy("This run has ended: it is finished."),
    Status.ABANDONED: gettext_lazy("This run has ended: it is abandoned."),
    Status.DISCARDED: gettext_lazy("This run has ended: it is discarded."),
}


def new_seed() -> int:
    return secrets.randbits(32)


def draft(player: Player, mode: Mode, seed: int, start: Sequence[int] = (), **fields: Any) -> Run:
    """An unsaved run at its opening, which is the set position `start` if there is one."""
    run = Run(player=player, mode=mode.key, seed=seed, start=list(start), **fields)
    run.state = opening(seed, mode.size, start)
    run.peak_tile = max(start, default=0)  # So that a tile which was there all along is never celebrated as new.
    return run


def status_when_replaced(run: Run) -> Status:
    """How New game ends an open run."""
    if run.locked:
        return Status.FINISHED
    return Status.ABANDONED if run.move_count >= KEPT_FROM_MOVE else Status.DISCARDED


def ends_by_itself(run: Run, player: Player) -> bool:
    """Whether the run is over and Undo is not available."""
    return (not run.rules.undo_depth or player.hide_undo) and run.rules.is_over(run.state)


def require_open(run: Run) -> None:
    if run.has_expired:
        raise Refused(_("This Daily has expired."), run)
    if not run.is_open:
        raise Refused(str(_ENDED[run.status]), run)
    if run.queued_at:
        raise Refused(_("This run is still being set up."), run)


def require_finishable(run: Run) -> None:
    require_open(run)
    if not (run.rules.dated or run.locked):
        raise Refused(_("This run can be finished only once no move is left."), run)


def end(run: Run, status: Status) -> None:
    """The caller saves the run."""
    run.status, run.ended_at = status, timezone.now()
    run.undo_base, run.undo_moves = [], ""
