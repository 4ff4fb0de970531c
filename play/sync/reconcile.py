"""Applying a batch from a browser's journal to its run.

Actions are compared with the log, so any tab may send any of them any number of times. Those already logged are
skipped, those that follow on are played, and those that diverge are kept as a practice run.
"""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from background.queueing import enqueue
from games import branches, log, times
from games.errors import MovesMissing, NotYet
from games.kinds import Kind
from games.models import Run, Status
from play import flow, tasks
from play.sync import ticket_starts
from play.sync.start import Start
from rooms import tries

_DEEPEST_BRANCH = 20


@dataclass(frozen=True)
class Batch:
    run_id: UUID
    revision: int
    actions: str
    finish: bool = False
    start: Start | None = None
    owner: int | None = None  # The id of the player whose page sent it.
    shown_with: str = ""  # Set if the response will be read, and so can announce trophies.
    after: str = ""  # The last few actions before `revision`, as the browser has them.
    received_at: datetime | None = None
    clock: times.Times | None = None


@dataclass
class Delivery:
    outcome: flow.Outcome  # Its run is the one that the page should show.
    kept: Run | None = None  # Where the actions went, if not into that run.
    notice: str = ""
    dead_ticket: bool = False
    bests: dict[str, int | None] | None = None  # The player's in the run's mode, if they have been read.


def deliver(player_id: int, batch: Batch) -> Delivery:
    with transaction.atomic():
        delivery = _deliver(Player.objects.lock(player_id), batch)
    if (delivery.kept or delivery.outcome.run).queued_at:  # After the commit, which queues the task.
        raise NotYet(_("A long run is being set up. Its moves are saved in a moment."))
    return delivery


def _deliver(player: Player, batch: Batch) -> Delivery:
    if batch.owner and not player.owns(batch.owner):
        raise Player.DoesNotExist
    started = ticket_starts.begin(player, batch.run_id, batch.start) if batch.start else None
    run = Run.objects.lock(player.pk, started.run.pk if started else batch.run_id)
    if not (run.queued_at or log.has_actions_before(run, batch.revision, batch.after)):
        raise MovesMissing(run)
    delivery = _report(player, run, _apply(player, run, batch), batch, started)
    delivery.dead_ticket = bool(started and started.dead_ticket)
    return delivery


def _report(
    player: Player, run: Run, outcome: flow.Outcome, batch: Batch, started: ticket_starts.Started | None
) -> Delivery:
    if started and started.rival:
        return Delivery(flow.Outcome(player, started.rival), outcome.run, started.notice)
    if outcome.run != run:
        return Delivery(flow.Outcome(player, run), outcome.run, _why_diverged(run))
    # A room's page ends its run unasked, so the player would not know what the notice meant.
    if batch.finish and run.is_open and not run.queued_at and run.kind != Kind.ROOM:
        return Delivery(outcome, notice=_("This run was continued in another tab or device, so it was not ended."))
    return Delivery(outcome, notice=started.notice if started else "")


def _apply(player: Player, run: Run, batch: Batch) -> flow.Outcome:
    """Apply the actions to the run that they continue: this one, or a branch of it."""
    revision, actions, depth = batch.revision, batch.actions, 0
    while not run.queued_at:
        known = log.count_known(run, revision, actions)
        revision, actions, depth = revision + known, actions[known:], depth + 1
        if not actions or (run.is_open and revision == run.revision):
            return _play(player, run, revision, actions, batch, repeated=bool(known))
        # Batches that diverge in the same way share a branch, until the chain of branches would be slow to follow.
        run = _branch(player, run, revision, actions[0] if depth < _DEEPEST_BRANCH else actions)
    return flow.Outcome(player, run)


def _play(player: Player, run: Run, revision: int, actions: str, batch: Batch, repeated: bool) -> flow.Outcome:
    up_to_date = run.is_open and revision == run.revision
    outcome = flow.play(player, run, actions, "", received_at=batch.received_at)
    outcome.repeated = repeated or (batch.finish and not run.is_open)
    if up_to_date and batch.clock:
        times.record(player, run, batch.clock)
    flow.conclude(outcome, up_to_date and _ends(run, batch.finish), batch.shown_with)
    return outcome


def _ends(run: Run, finish: bool) -> bool:
    """With Undo hidden, the page sends `finish`. The stored setting may have changed since the moves were made."""
    if run.rules.is_over(run.state):
        return finish or not run.rules.undo_depth
    return finish and (run.rules.dated or tries.round_has_ended(run))


def _branch(player: Player, source: Run, revision: int, actions: str) -> Run:
    branch = branches.draft(player, source, revision, actions)
    if player.runs.filter(pk=branch.pk).exists():
        return Run.objects.lock(player.pk, branch.pk)
    branch.queued_at = timezone.now()
    flow.begin(player, branch)
    if revision <= log.QUICK_REPLAY:
        branches.CopiedMoves(branch).apply_to(branch)
    else:
        enqueue(tasks.copy_moves, branch.pk, player=player.pk)
    return branch


def _why_diverged(run: Run) -> str:
    if run.is_open:
        return _("This run was continued in another tab or device. The moves made here are kept as a practice run.")
    if run.puzzle and run.status == Status.FINISHED:
        return _("You had already played this Daily. The moves made here are kept as a practice run.")
    return _("This run had already ended. The moves made here are kept as a practice run.")
