"""Storing a run that a browser began from a ticket. Callers hold the player's lock."""

from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID, uuid5

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from dailies import clock, recording
from dailies.models import Puzzle
from dailies.status import DailyStatus
from games import tickets
from games.errors import NeedsConfirming, NotYet
from games.kinds import Kind
from games.models import Run, Unranked
from games.models.runs import LATE_ALLOWANCE
from games.names import run_title
from games.tickets import Ticket
from play import flow
from play.sync.start import Start
from rankings import entries


@dataclass
class Started:
    run: Run
    rival: Run | None = None  # The existing run that this one did not replace.
    notice: str = ""
    dead_ticket: bool = False


def begin(player: Player, run_id: UUID, start: Start) -> Started:
    """The run that this ticket's moves belong to, created if this is its first batch."""
    if not start.ticket:
        words = _("The server no longer has all of this run. What you played here is kept as a practice run.")
        return _without_ticket(player, run_id, start, words)
    if (ticket := Ticket.read(start.ticket, player, run_id)) is None:
        return replace(_from_dead_ticket(player, run_id, start), dead_ticket=True)
    if ticket.player_id == tickets.NOBODY and not _may_take(player, run_id, start):
        return _from_dead_ticket(player, run_id, start)
    if start.puzzle and (recorded := player.runs.recorded().filter(puzzle=start.puzzle, seed=start.seed).first()):
        return Started(recorded)
    run = _draft(player, ticket, start)
    if stored := Run.objects.find(player.pk, run_id):
        if _is_same_start(stored, start):
            as_meant = stored.counts or start.is_practice
            return Started(stored, notice="" if as_meant else _("The run begun here is kept as a practice run."))
        run.pk = uuid5(run_id, start.game)
        return _as_practice(player, run, _("Two tabs began a game at once. This one is kept as a practice run."))
    if start.is_practice:
        return _as_practice(player, run)
    return _begin_daily(player, run, ticket, start) if start.puzzle else _begin_in_place(player, run, start)


def _may_take(player: Player, run_id: UUID, start: Start) -> bool:
    """A visitor's ticket is for one Classic, though a page may be kept and used by two players."""
    return start.mode.key == "classic" and not Run.objects.filter(pk=run_id).exclude(player=player).exists()


def _from_dead_ticket(player: Player, run_id: UUID, start: Start) -> Started:
    begun = Run.objects.find(player.pk, run_id)
    if begun and begun.counts and _is_same_game(begun, start):  # While the ticket was still good.
        return Started(begun)
    words = _("The server could not confirm how this run began, so it is kept as a practice run.")
    return _without_ticket(player, run_id, start, "" if start.is_practice else words)


def _without_ticket(player: Player, run_id: UUID, start: Start, notice: str) -> Started:
    """A practice run on the browser's own seed. It has the id that the browser knows it by, if that is free."""
    if start.puzzle:
        _require_opened(player, start.puzzle)
    own = Run.objects.find(player.pk, run_id)
    if own and own.practice and _is_same_game(own, start):
        return Started(own, notice=notice)
    # Only the server may derive ids of version 5.
    if run_id.version != 4 or Run.objects.filter(pk=run_id).exists():
        run_id = uuid5(run_id, f"{player.pk}:{start.game}:{start.seed}")
    run = start.draft(player, start.seed, id=run_id, origin=own)
    return Started(_as_practice(player, run).run, own, notice)


def _is_same_start(run: Run, start: Start) -> bool:
    stored = run.mode, run.puzzle, tuple(run.start), run.guide_corner
    return stored == (start.mode.key, start.puzzle, start.cells, start.guide_corner)


def _is_same_game(run: Run, start: Start) -> bool:
    return _is_same_start(run, start) and run.seed == start.seed


def _draft(player: Player, ticket: Ticket, start: Start) -> Run:
    now = timezone.now()
    began = now - min(start.age, now - ticket.issued)
    if start.puzzle:
        _require_opened(player, start.puzzle)
    seed = start.seed if start.puzzle else ticket.seed  # `_begin_daily` records only the puzzle's own.
    run = start.draft(player, seed, id=ticket.run_id, created_at=began)
    if start.mode.has_rankings and ticket.standing != tickets.RANKED:
        as_guest = Unranked.GUEST if ticket.player_id == player.pk or not player.is_member else Unranked.SIGNED_IN
        run.unranked = as_guest if ticket.standing == tickets.GUEST else Unranked.NOT_OPTED_IN
    return run


def _require_opened(player: Player, number: int) -> None:
    if not DailyStatus(player).has_opened(number):
        raise NotYet(
            _("%(daily)s has not opened yet. It is saved once it has.") % {"daily": run_title("daily", number)}
        )


def _begin_daily(player: Player, run: Run, ticket: Ticket, start: Start) -> Started:
    assert run.puzzle
    run.deadline = _deadline(DailyStatus(player), run.puzzle, ticket)
    if run.deadline is None or run.seed != Puzzle.objects.seed_of(run.puzzle):
        words = _("%(daily)s no longer counts, so your run is kept as practice.")
        return _as_practice(player, run, words % {"daily": run.title})
    flow.begin(player, run)
    if run.unranked == Unranked.GUEST and player.rankings_opt_in:
        entries.admit_guest_dailies(player)
        run.refresh_from_db()
    return Started(run)


def _deadline(daily_status: DailyStatus, number: int, ticket: Ticket) -> datetime | None:
    """None if the puzzle cannot be recorded. A past puzzle can be, if the browser may have begun it on that day."""
    if number in daily_status.recently_begun:
        return None
    zone = daily_status.player.zone
    deadline = min(clock.opens_at(number + 2, zone), clock.closes_at(number))
    if daily_status.can_record(number):
        return recording.deadline(daily_status, number)
    in_time = ticket.issued < clock.opens_at(number + 1, zone) and daily_status.now < deadline + LATE_ALLOWANCE
    return deadline if in_time else None


def _begin_in_place(player: Player, run: Run, start: Start) -> Started:
    """An open run that the player has not seen is ended only if they confirm, or by a run with more moves."""
    rival = next((rival for rival in Run.objects.lock_replaced_by(run) if not rival.passing), None)
    if rival and rival.would_be_abandoned and (rival.pk != start.replaces or rival.revision > start.seen):
        if start.can_ask:
            raise NeedsConfirming(rival)
        if start.complete and not start.declined:
            run.passing = True
        elif start.declined or start.length <= rival.move_count:
            words = _("Your %(title)s run from another device goes on. The one begun here is kept as a practice run.")
            return Started(_as_practice(player, run).run, rival, words % {"title": run.title})
    return Started(flow.begin(player, run).run)


def _as_practice(player: Player, run: Run, notice: str = "") -> Started:
    if kept := Run.objects.find(player.pk, run.pk):
        return Started(kept, notice=notice)
    run.kind, run.unranked, run.deadline = Kind.PRACTICE, Unranked.PRACTICE, None
    return Started(flow.begin(player, run).run, notice=notice)
