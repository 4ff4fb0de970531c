"""The one door for starting, moving, undoing and ending.

Each function is one transaction. It locks the player, then the run, and calls games, dailies, rankings and
trophies in turn. Player.DoesNotExist and Run.DoesNotExist mean that the run is not this player's.
"""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db import transaction

from accounts import limits
from accounts.models import Player
from dailies import recording
from dailies.diary import Diary
from games import log, moves, runs
from games.engine import MODES, UNDO, Mode
from games.errors import NeedsConfirming, Refused
from games.models import Run, Status
from games.models.runs import RunQuerySet
from games.queueing import enqueue
from play import tasks
from rankings import eligibility, entries, records
from trophies import awarding
from trophies.models import Trophy


@dataclass
class Outcome:
    player: Player
    run: Run
    trophies: list[Trophy] = field(default_factory=list)
    reached_goal: bool = False
    created: bool = False


@transaction.atomic
def start(player_id: int, mode: Mode, *, puzzle: int | None = None, confirmed: bool = True) -> Outcome:
    """New game; or the recorded run of a Daily (today's by default), begun if it hasn't been."""
    player = Player.objects.lock(player_id)
    if not mode.dated:
        return _begin(player, mode, runs.new_seed(), player.runs.recorded().filter(mode=mode.key), confirmed)
    diary = Diary(player)
    number = diary.today if puzzle is None else puzzle
    recording.require_opened(diary, number)
    if attempt := diary.recorded.get(number):
        return Outcome(player, player.runs.get(pk=attempt.id))
    if not diary.can_record(number):
        raise Refused(f"Daily #{number} can no longer be recorded, but you can practise it.")
    deadline = recording.deadline(diary, number)
    return _begin(player, mode, recording.seed_of(number), player.runs.none(), puzzle=number, deadline=deadline)


@transaction.atomic
def practise(player_id: int, puzzle: int, *, confirmed: bool = True) -> Outcome:
    player = Player.objects.lock(player_id)
    _require_no_spoiler(player, puzzle)
    return _begin_practice(player, MODES["daily"], recording.seed_of(puzzle), puzzle, confirmed)


def try_from(player_id: int, run_id: UUID, move_count: int, *, confirmed: bool = True) -> Outcome:
    """A practice run with the same seed as an ended run, and its first `move_count` moves."""
    source = Run.objects.get(player=player_id, pk=run_id).as_of_now()
    if source.is_open or move_count >= source.move_count:
        raise Refused("Choose a position before the last move of a run that has ended.", source)
    head_start = moves.HeadStart(source, move_count)  # The long part, with no lock held.
    with transaction.atomic():
        player = Player.objects.lock(player_id)
        if source.puzzle:
            _require_no_spoiler(player, source.puzzle)
        outcome = _begin_practice(player, source.rules, source.seed, source.puzzle, confirmed)
        head_start.give_to(outcome.run)
    return outcome


@transaction.atomic
def act(player_id: int, run_id: UUID, revision: int, actions: str, batch: str = "", by_token: bool = False) -> Outcome:
    """Apply a batch of moves and Undos, whole or not at all. A batch that was applied before changes nothing."""
    player, run = _lock(player_id, run_id)
    if log.has_batch(run, batch, revision):
        return Outcome(player, run)
    runs.require_open(run)
    if revision != run.revision:
        raise Refused(f"Revision {revision} is stale: the run is at revision {run.revision}.", run)
    before = vars(run).copy()
    played = moves.apply(run, actions, batch)
    outcome = Outcome(player, run, reached_goal=played.reached_goal)
    if run.revision == revision:
        return outcome
    run.unranked = eligibility.after_moves(run, by_token)
    run.save(update_fields=[name for name, value in before.items() if value != getattr(run, name)])
    if not run.practice:
        records.count_moves(run, played)
        outcome.trophies = awarding.after_moves(run, played)
    if runs.ends_by_itself(run, player):
        outcome.trophies += end(player, run, Status.FINISHED)
    return outcome


def undo(player: Player, run_id: UUID, revision: int) -> Outcome:
    if player.hide_undo and player.runs.filter(pk=run_id).exists():
        raise Refused("Undo is hidden in your settings.")
    return act(player.pk, run_id, revision, UNDO)


@transaction.atomic
def finish(player_id: int, run_id: UUID) -> Outcome:
    """Finish run, or a Daily's End run."""
    player, run = _lock(player_id, run_id)
    runs.require_finishable(run)
    return Outcome(player, run, end(player, run, Status.FINISHED))


def end(player: Player, run: Run, status: Status) -> list[Trophy]:
    """End an open run under locks that the caller holds, and return the trophies that this earned."""
    runs.end(run, status)
    run.unranked = eligibility.at_end(run, player)
    run.save()
    if run.practice:
        return []
    if run.puzzle and status == Status.FINISHED:
        recording.record(run, player)
    records.count_end(run)
    if not run.unranked:
        enqueue(tasks.verify, entries.enter(run).pk)
    return awarding.settle([player.pk], run) if status == Status.FINISHED else []


def _lock(player_id: int, run_id: UUID) -> tuple[Player, Run]:
    player = Player.objects.lock(player_id)
    return player, Run.objects.lock(player_id, run_id)


def _require_no_spoiler(player: Player, puzzle: int) -> None:
    diary = Diary(player)
    recording.require_opened(diary, puzzle)
    if diary.can_record(puzzle):
        raise Refused(f"You can still record Daily #{puzzle}. Practice opens once you have.")


def _begin_practice(player: Player, mode: Mode, seed: int, puzzle: int | None, confirmed: bool) -> Outcome:
    return _begin(player, mode, seed, player.runs.filter(practice=True), confirmed, practice=True, puzzle=puzzle)


def _begin(
    player: Player, mode: Mode, seed: int, rivals: RunQuerySet, confirmed: bool = True, **fields: Any
) -> Outcome:
    """Start a run in place of the open one among `rivals`, which ends as New game ends it."""
    limits.count("new runs", player.pk)
    trophies = []
    if replaced := rivals.open().select_for_update(no_key=True).first():
        if replaced.would_be_abandoned and not confirmed:
            raise NeedsConfirming(replaced)
        trophies = end(player, replaced, runs.status_when_replaced(replaced))
    unranked = eligibility.at_start(player, mode, fields.get("practice", False))
    return Outcome(player, runs.start(player, mode, seed, unranked=unranked, **fields), trophies, created=True)
