"""A player's runs at a round: beginning them, and counting their moves."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import compiled, limits
from accounts.models import Player
from games import runs
from games.engine import MODES
from games.errors import Refused
from games.kinds import Kind
from games.models import Run, Unranked
from rooms import lookups
from rooms.errors import NotStarted
from rooms.models import AFTER_FIRST_FINISHER, Room, Round, Seat, State, Try

_TRY_OF_RUN = compiled.Query(lambda: Try.objects.filter(run=compiled.RUN).exclude(seat__status=Seat.Status.REMOVED))
_ROUND_OF_RUN = compiled.Query(lambda: Round.objects.filter(tries__run=compiled.RUN))
_save_board = compiled.Update(Try, "cells", "score", "move_count", "made_tile_at").save


def begin(round: Round, seats: Sequence[Seat], number: int = 1) -> list[Try]:
    """Give each seat a run on the round's tiles. The caller holds the room's lock."""
    drafts = Run.objects.bulk_create(
        runs.draft(seat.player, MODES["classic"], round.seed, kind=Kind.ROOM, unranked=Unranked.ROOM) for seat in seats
    )
    return Try.objects.bulk_create(
        Try(round=round, seat=seat, number=number, run=run, cells=run.cells)
        for seat, run in zip(seats, drafts, strict=True)
    )


def latest(player: Player, room: Room) -> Try | None:
    """The player's newest try at the room's latest round, with its run and round. None unless they are in the room."""
    own = Try.objects.filter(seat__in=room.seats.of(player).present(), round__number=room.round_number)
    return own.select_related("run", "round").order_by("-number").first()


@transaction.atomic
def restart(player_id: int, code: str) -> Try:
    """Start again on the same tiles once the board has locked. A second press gives the same new try."""
    player = Player.objects.lock(player_id)
    room = lookups.lock(code)
    last = latest(player, room)
    if last is None or last.round.state_at(timezone.now()) == State.ENDED:
        raise Refused(_("You can start again only in a round that you are playing."))
    if last.number > 1 and not last.run.move_count:
        return last
    if not last.run.locked:
        raise Refused(_("You can start again once your board has no move left."))
    limits.count("new runs", player_id)
    room.save_change()
    return begin(last.round, [last.seat], last.number + 1)[0]


def count_moves(run: Run, received_at: datetime | None) -> None:
    """Bring a room run's new moves into the standings, if they came in time. The caller then saves the locked run."""
    round, received_at = _ROUND_OF_RUN.first(run=run.pk), received_at or timezone.now()
    if round is None or round.is_final_at(received_at):
        return
    if received_at < round.starts_at:
        raise NotStarted(Run.objects.get(pk=run.pk))
    if (attempt := _TRY_OF_RUN.first(run=run.pk)) is None:  # The player was removed, or the room just deleted.
        return
    attempt.cells, attempt.score, attempt.move_count = run.cells, run.score, run.move_count
    if round.tile and run.top_tile >= round.tile and not attempt.made_tile_at:
        attempt.made_tile_at = received_at
        ends_at = received_at + AFTER_FIRST_FINISHER
        Round.objects.filter(pk=round.pk, ends_at__gt=ends_at).update(ends_at=ends_at)
    _save_board(attempt)


def round_is_on(run: Run) -> bool:
    """Whether this is a room's run whose round has yet to end."""
    return run.kind == Kind.ROOM and Round.objects.filter(tries__run=run, ends_at__gt=timezone.now()).exists()


def round_has_ended(run: Run) -> bool:
    return run.kind == Kind.ROOM and not round_is_on(run)
