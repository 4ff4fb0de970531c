"""Practice runs that begin with another run's moves: Try from here, or moves that lost a sync conflict."""

from uuid import UUID, uuid5

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games import log, moves, runs
from games.errors import Refused
from games.kinds import Kind
from games.models import Run, Unranked


def draft(player: Player, source: Run, revision: int, actions: str) -> Run:
    """An unsaved run for `actions` played at this revision. Its id is derived from those, so a retry finds it again."""
    if source.is_imported:
        raise Refused(_("An imported game cannot be played on."), source)
    fields = {"id": uuid5(source.pk, f"{revision}:{actions}"), "puzzle": source.puzzle, "origin": source}
    run = runs.draft(player, source.rules, source.seed, source.start, origin_revision=revision, **fields)
    run.kind, run.unranked, run.guide_corner = Kind.PRACTICE, Unranked.PRACTICE, source.guide_corner
    return run


class CopiedMoves:
    """The next piece of the moves that a practice run copies from its origin, played but not yet saved."""

    def __init__(self, run: Run) -> None:
        rest = _left_to_copy(run)
        self._actions = rest[: log.QUICK_REPLAY]
        self._played = moves.preview(run, self._actions)
        self.is_last = len(rest) <= log.QUICK_REPLAY

    def apply_to(self, run: Run) -> None:
        """Add the piece to the run, and save it. The run is pending until it has the last piece."""
        for name in moves.PLAYED_FIELDS:
            if name not in {"revision", "log_tail", "batch_tail"}:
                setattr(run, name, getattr(self._played, name))
        log.append(run, self._actions)
        if self.is_last:
            run.origin_move = run.move_count
        run.queued_at = None if self.is_last else timezone.now()
        run.save()


def _left_to_copy(run: Run) -> str:
    """What is left to copy, or at least more than one piece of it.

    After a sync conflict the Undos are copied too, so that the two runs' revisions match.
    """
    assert run.origin
    end = run.origin_move if run.origin_revision is None else run.origin_revision
    assert end is not None
    read = log.moves_between if run.origin_revision is None else log.between
    return read(run.origin, run.revision, min(end, run.revision + log.QUICK_REPLAY + 1))


def copy_next_piece(run_id: UUID) -> Run | None:
    """Returns the run if it needs another piece."""
    due = Run.objects.pending().filter(pk=run_id)
    if (seen := due.select_related("origin").first()) is None or seen.origin is None:
        return None
    piece = CopiedMoves(seen)  # The long part, with no lock held.
    with transaction.atomic():
        if run := due.filter(revision=seen.revision).select_for_update(no_key=True).first():
            piece.apply_to(run)
    return None if piece.is_last else run
