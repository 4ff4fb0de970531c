"""Saving a plain batch: one that only adds actions to an open run, as nearly all do.

It takes one read and one write, and holds no lock between them. The write does nothing if the run has changed
meanwhile. That batch, like any other that is not plain, goes to `reconcile`.
"""

from typing import Any

from django.db import transaction
from django.db.models import BigIntegerField, CharField, Exists, QuerySet

from accounts import compiled
from accounts.models import Player
from games import log, moves, times
from games.kinds import Kind
from games.models import Run
from games.models.runs import RunQuerySet
from play import flow
from play.sync.reconcile import Batch, Delivery
from rankings import eligibility, records
from trophies import awarding, measures
from trophies.models import Trophy

_RUN_COLUMNS = compiled.columns(Run)
_PLAYER_COLUMNS = [f"player__{name}" for name in compiled.columns(Player)]
_REVISION, _UNRANKED = compiled.Slot("revision", BigIntegerField()), compiled.Slot("unranked", CharField())


def _own_run() -> RunQuerySet:
    return Run.objects.filter(pk=compiled.RUN, player=compiled.PLAYER, player__queued_at=None)


def _unchanged_run() -> QuerySet[Run, Any]:
    """It locks the player and the run. It never waits for them, so the order of the two locks does not matter."""
    as_read = _own_run().filter(revision=_REVISION, unranked=_UNRANKED, ended_at=None)
    return as_read.select_for_update(no_key=True, skip_locked=True).values("pk")


_RUN_PLAYER_AND_BESTS = compiled.Query(
    lambda: _own_run().values_list(*_RUN_COLUMNS, *_PLAYER_COLUMNS, *map(records.best_in_its_mode, (False, True)))
)
_UNCHANGED = compiled.Query(_unchanged_run)
_UNCHANGED_WITH_NO_TROPHY = compiled.Query(
    lambda: _unchanged_run().exclude(Exists(awarding.unearned().filter(measures.reached_by_moves())))
)
# A batch's write must stay within 50 parameters. Past that, psycopg parses it again each time.
_SAVE = compiled.Update(Run, *({*moves.PLAYED_FIELDS, "play_time"} - {"by_token", "batch_tail"}))


def deliver(player_id: int, batch: Batch) -> Delivery | None:
    """None if the batch is not a plain one. Nothing has then been written."""
    if batch.start or batch.finish or not (batch.actions and batch.revision):
        return None
    for row in _RUN_PLAYER_AND_BESTS.rows(player=player_id, run=batch.run_id):
        run = compiled.instance(Run, row[: len(_RUN_COLUMNS)])
        player = compiled.instance(Player, row[len(_RUN_COLUMNS) : -2])
        if _follows_on(player, run, batch) and (trophies := _play(run, batch)) is not None:
            bests = {records.best_kind(run.mode, False): row[-2], records.best_kind(run.mode, True): row[-1]}
            return Delivery(flow.Outcome(player, run, trophies), bests=bests)
    return None


def _follows_on(player: Player, run: Run, batch: Batch) -> bool:
    return (
        (not batch.owner or player.owns(batch.owner))
        and run.is_open
        and not run.queued_at
        and run.kind != Kind.ROOM
        and run.revision == batch.revision
        and log.has_actions_before(run, batch.revision, batch.after)
        and log.has_room_for(run, batch.actions)
    )


def _play(run: Run, batch: Batch) -> list[Trophy] | None:
    """The trophies that the batch earned, or None if it was not saved."""
    as_read = {"player": run.player_id, "run": run.pk, "revision": run.revision, "unranked": run.unranked}
    played = moves.apply(run, batch.actions)
    ends = not run.rules.undo_depth and run.rules.is_over(run.state)
    if ends or (batch.clock and times.new_tiles(run, batch.clock)):
        return None
    run.unranked = eligibility.after_moves(run, by_token=False)
    if batch.clock:
        run.play_time = max(run.play_time or 0, batch.clock.total)
    return _save(run, played, as_read, batch.shown_with)


def _save(run: Run, played: moves.Played, as_read: dict[str, Any], shown_with: str) -> list[Trophy] | None:
    adds_to_totals = run.counts and not played.only_slid
    updates = [_SAVE.statement(run)]
    if adds_to_totals:
        updates.append(records.addition(run.player_id, run.rules.size, run, merges=played.merges))
    if not (adds_to_totals and run.rules.earns_trophies):
        return [] if compiled.update_if(_UNCHANGED.statement(**as_read), *updates) else None
    if compiled.update_if(_UNCHANGED_WITH_NO_TROPHY.statement(**as_read, **measures.of_moves(run, played)), *updates):
        return []
    with transaction.atomic():  # The moves and their trophies are saved together.
        is_saved = compiled.update_if(_UNCHANGED.statement(**as_read), *updates)
        return awarding.after_play(run, played, shown_with) if is_saved else None
