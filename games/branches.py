"""A line of play that parted from its run, kept as a practice run."""

from uuid import uuid5

from accounts.models import Player
from games import log, moves, runs
from games.kinds import Kind
from games.models import Run, Unranked


def draft(player: Player, source: Run, revision: int, action: str) -> Run:
    """The run for whoever played `action` at this revision. Its id follows from those, so a retry finds it again."""
    fields = {"id": uuid5(source.pk, f"{revision}:{action}"), "puzzle": source.puzzle, "origin": source}
    run = runs.draft(player, source.rules, source.seed, kind=Kind.PRACTICE, origin_revision=revision, **fields)
    run.unranked = Unranked.PRACTICE
    return run


class SharedPast:
    """What a branch has in common with its origin. Undos are kept, so both count their revisions alike."""

    def __init__(self, branch: Run) -> None:
        assert branch.origin and branch.origin_revision is not None
        self._actions = log.between(branch.origin, 0, branch.origin_revision)
        self._played = moves.rehearse(branch, self._actions)

    def give_to(self, run: Run) -> None:
        """Bring the branch to where it parted, and save it."""
        for name in moves.PLAYED_FIELDS:
            if name not in {"revision", "log_tail", "batch_tail"}:
                setattr(run, name, getattr(self._played, name))
        log.append(run, self._actions)
        run.origin_move, run.queued_at = run.move_count, None
        run.save()
