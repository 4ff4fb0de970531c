"""Starting, moving, undoing and ending a run. Pages and the API all go through here.

Each function is one transaction. It locks the player, then the run, and calls games, dailies, rankings and
trophies in turn. Player.DoesNotExist and Run.DoesNotExist mean that the run is not this player's.
"""

from dataclasses import dataclass, field
from datetime import datetime
from math import isqrt
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import compiled, limits
from accounts.models import Player
from background.queueing import enqueue
from dailies import recording
from dailies.models import Puzzle
from dailies.status import DailyStatus
from games import branches, log, moves, runs
from games.engine import MODES, PLAIN_MODES, UNDO, Cells, Mode, is_locked
from games.errors import NeedsConfirming, Refused
from games.kinds import Kind
from games.models import Run, Status
from play import club_checks, tasks
from rankings import eligibility, entries, records
from rooms import tries
from trophies import awarding
from trophies.models import Trophy

_save_end = compiled.Update(Run, "status", "ended_at", "unranked", "undo_base", "undo_moves").save


@dataclass
class Outcome:
    player: Player
    run: Run
    trophies: list[Trophy] = field(default_factory=list)
    reached_goal: bool = False
    created: bool = False
    repeated: bool = False
    played: moves.Played = moves.NOTHING


@transaction.atomic
def start(
    player_id: int, mode: Mode, *, puzzle: int | None = None, confirmed: bool = True, seen: UUID | None = None
) -> Outcome:
    """New game; or the recorded run of a Daily (today's by default), begun if it hasn't been."""
    player = Player.objects.lock(player_id)
    if not mode.dated:
        return begin(player, runs.draft(player, mode, runs.new_seed()), confirmed, seen)
    daily_status = DailyStatus(player)
    number = daily_status.today if puzzle is None else puzzle
    recording.require_opened(daily_status, number)
    if recorded := daily_status.recorded_run(number):
        return Outcome(player, player.runs.get(pk=recorded.id))
    if not daily_status.can_record(number):
        raise Refused(_("Daily #%(number)d no longer counts, but you can practise it.") % {"number": number})
    deadline = recording.deadline(daily_status, number)
    return begin(player, runs.draft(player, mode, Puzzle.objects.seed_of(number), puzzle=number, deadline=deadline))


@transaction.atomic
def practise(player_id: int, puzzle: int) -> Outcome:
    player = Player.objects.lock(player_id)
    _require_no_spoiler(player, puzzle)
    if half_played := player.runs.open_practice_of(puzzle).first():
        return Outcome(player, half_played)
    origin = player.runs.recorded().filter(puzzle=puzzle).first()
    return _begin_practice(player, MODES["daily"], Puzzle.objects.seed_of(puzzle), puzzle=puzzle, origin=origin)


@transaction.atomic
def practise_mode(player_id: int, mode: Mode, **fields: Any) -> Outcome:
    """A practice run on new tiles."""
    return _begin_practice(Player.objects.lock(player_id), mode, runs.new_seed(), **fields)


@transaction.atomic
def practise_position(player_id: int, cells: Cells, **fields: Any) -> Outcome:
    """A practice run from a set position, on new tiles. Its score and its count of moves begin at 0."""
    mode = PLAIN_MODES[isqrt(len(cells))]
    if not any(cells) or is_locked(cells):
        raise Refused(_("This position has no move to play."))
    return _begin_practice(Player.objects.lock(player_id), mode, runs.new_seed(), start=list(cells), **fields)


def try_from(player_id: int, run_id: UUID, move_count: int) -> Outcome:
    """A practice run with the same seed as an ended run, and its first `move_count` moves."""
    limits.check("new runs", player_id)
    source = Run.objects.get(player=player_id, pk=run_id)
    if source.is_open or move_count >= source.move_count:
        raise Refused(_("Choose a position before the last move of a run that has ended."), source)
    if tries.round_is_on(source):
        raise Refused(_("You can practise these tiles once the round has ended."), source)
    if source.is_imported:
        raise Refused(_("An imported game can be practised on fresh tiles only."), source)
    fields = {"puzzle": source.puzzle, "start": source.start, "origin": source, "origin_move": move_count}
    draft = runs.draft(source.player, source.rules, source.seed, **fields)
    copied = branches.CopiedMoves(draft) if move_count <= log.QUICK_REPLAY else None  # With no lock held.
    with transaction.atomic():
        player = Player.objects.lock(player_id)
        if source.puzzle:
            _require_no_spoiler(player, source.puzzle)
        outcome = _begin_practice(player, MODES[source.mode], source.seed, **fields)
        if outcome.created:
            _copy_moves(outcome.run, copied)
    return outcome


def _copy_moves(run: Run, copied: branches.CopiedMoves | None) -> None:
    if copied:
        copied.apply_to(run)
    else:
        run.queued_at = timezone.now()
        run.save(update_fields=["queued_at"])
        enqueue(tasks.copy_moves, run.pk, player=run.player_id)


@transaction.atomic
def act(
    player_id: int,
    run_id: UUID,
    revision: int,
    actions: str,
    batch: str = "",
    by_token: bool = False,
    received_at: datetime | None = None,
) -> Outcome:
    """Apply a batch of moves and Undos, whole or not at all. A batch that was applied before changes nothing."""
    player, run = _lock(player_id, run_id)
    if log.has_batch(run, batch, revision):
        return Outcome(player, run, repeated=True)
    runs.require_open(run)
    if revision != run.revision:
        words = _("Revision %(sent)d is stale: the run is at revision %(revision)d.")
        raise Refused(words % {"sent": revision, "revision": run.revision}, run)
    if player.hide_undo and UNDO in actions:
        raise Refused(_("Undo is hidden in your settings."), run)
    outcome = play(player, run, actions, batch, by_token, received_at=received_at)
    conclude(outcome, finishes=run.revision > revision and runs.ends_by_itself(run, player))
    return outcome


def play(
    player: Player,
    run: Run,
    actions: str,
    batch: str,
    by_token: bool = False,
    received_at: datetime | None = None,
) -> Outcome:
    """Add actions to an open run, under locks that the caller holds. The caller then calls `conclude`."""
    revision = run.revision
    played = moves.apply(run, actions, batch)
    outcome = Outcome(player, run, reached_goal=played.reached_goal, played=played)
    if run.revision == revision:
        return outcome
    run.by_token |= by_token
    run.unranked = eligibility.after_moves(run, by_token)
    if run.kind == Kind.ROOM:
        tries.count_moves(run, received_at)
    moves.save(run)
    if run.counts:
        records.count_moves(run, played)
    return outcome


def conclude(outcome: Outcome, finishes: bool, shown_with: str = "") -> None:
    """End the run if the batch finishes it, and make the batch's one check for trophies."""
    if finishes:
        outcome.trophies = end(outcome.player, outcome.run, Status.FINISHED, shown_with, outcome.played)
    elif outcome.run.counts and not outcome.played.only_slid:
        outcome.trophies = awarding.after_play(outcome.run, outcome.played, shown_with)


@transaction.atomic
def finish(player_id: int, run_id: UUID) -> Outcome:
    """End the run as finished: the Finish run button, or a Daily's End run."""
    player, run = _lock(player_id, run_id)
    if tries.round_has_ended(run):
        runs.require_open(run)
    else:
        runs.require_finishable(run)
    return Outcome(player, run, end(player, run, Status.FINISHED))


def end(
    player: Player, run: Run, status: Status, shown_with: str = "", played: moves.Played = moves.NOTHING
) -> list[Trophy]:
    """End an open run under locks that the caller holds, and return the trophies that this earned."""
    runs.end(run, status)
    run.unranked = eligibility.at_end(run, player)
    _save_end(run)
    if not run.counts:
        return []
    if run.puzzle and status == Status.FINISHED:
        recording.record(run, player)
    records.count_end(run)
    if not run.unranked:
        enqueue(tasks.verify, entries.enter(run).pk, player=run.player_id)
    elif player.is_member:
        club_checks.check_if_in_a_club(run)
    return awarding.after_play(run, played, shown_with) if status == Status.FINISHED else []


def _lock(player_id: int, run_id: UUID) -> tuple[Player, Run]:
    player = Player.objects.lock(player_id)
    return player, Run.objects.lock(player_id, run_id)


def _require_no_spoiler(player: Player, puzzle: int) -> None:
    daily_status = DailyStatus(player)
    recording.require_opened(daily_status, puzzle)
    if daily_status.can_record(puzzle):
        words = _("You still have your try at Daily #%(number)d. Practice opens once you have played it.")
        raise Refused(words % {"number": puzzle})


def _begin_practice(player: Player, mode: Mode, seed: int, **fields: Any) -> Outcome:
    """Begin a practice run, unless the very same one is waiting for its first move."""
    untouched = player.runs.practice().open().filter(last_move_at=None, mode=mode.key, seed=seed)
    if waiting := untouched.filter(**{"origin_move": 0, **fields}).first():
        return Outcome(player, waiting)
    return begin(player, runs.draft(player, mode, seed, kind=Kind.PRACTICE, **fields))


def begin(player: Player, run: Run, confirmed: bool = True, seen: UUID | None = None) -> Outcome:
    """Store a drafted run, under the player's lock. An open run that it replaces is ended.

    Every run is made here, and so counts toward one limit. With `seen`, the confirmation holds for that run alone.
    """
    limits.count("new runs", player.pk)
    trophies = []
    for replaced in [] if run.passing else Run.objects.lock_replaced_by(run):
        if replaced.would_be_abandoned and not ((confirmed and seen in (None, replaced.pk)) or replaced.passing):
            raise NeedsConfirming(replaced)
        trophies += end(player, replaced, runs.status_when_replaced(replaced))
    run.unranked = run.unranked or eligibility.at_start(player, run.rules, not run.counts)
    run.save(force_insert=True)
    return Outcome(player, run, trophies, created=True)
