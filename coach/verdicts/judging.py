"""A run is judged when a page first needs its verdict, so that ending a game costs the server nothing more."""

from collections.abc import Sequence
from contextlib import suppress

from django.db import DatabaseError

from accounts.models import Player
from coach.fairness import why_no_advice
from coach.habits.verdict import Verdict, judge
from coach.models import RunVerdict
from games import log
from games.engine import IllegalMove
from games.models import Run

_MOST_ACTIONS = 20_000  # Enough for the moves that are judged, even among many Undos.


def verdict_for(player: Player, run: Run) -> Verdict | None:
    """The verdict on the player's own lost Classic, Sprint or Daily. Any other run has none, and costs no query."""
    if run.player_id != player.pk or not is_lost(run) or (run.puzzle and why_no_advice(player, run)):
        return None
    if run.is_open:  # Undo may yet change it.
        return _judge(run)
    stored = RunVerdict.objects.filter(run=run).first()
    return stored.verdict if stored else judge_and_store([run])[0]


def is_lost(run: Run) -> bool:
    return run.counts and run.rules.size == 4 and run.moves_left != 0 and run.locked


def judge_and_store(ended: Sequence[Run]) -> list[Verdict | None]:
    """Call it outside any transaction. If two requests judge one run, they agree."""
    rows = [RunVerdict(run=run, verdict=_judge(run)) for run in ended]
    with suppress(DatabaseError):  # The run was deleted meanwhile, or the disk is full. The page needs no row.
        RunVerdict.objects.bulk_create(rows, ignore_conflicts=True)
    return [row.verdict for row in rows]


def _judge(run: Run) -> Verdict | None:
    """None if the log does not replay, as in a run that verification rejects."""
    try:
        record = log.record_of(run, log.between(run, 0, min(run.revision, _MOST_ACTIONS)))
        return judge(record, run.top_tile, with_stakes=not run.is_open)
    except IllegalMove:
        return None
