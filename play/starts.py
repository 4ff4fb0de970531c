"""Storing a run that a browser began from a ticket. Callers hold the player's lock."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID, uuid5

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Player
from dailies import clock, recording
from dailies.diary import Diary
from games import runs, tickets
from games.engine import Mode, daily_seed, puzzle_date
from games.errors import NeedsConfirming, NotYet
from games.kinds import Kind
from games.models import Run, Unranked
from games.models.runs import LATE_ALLOWANCE
from games.names import run_title
from games.tickets import Ticket
from play import flow
from rankings import entries


@dataclass(frozen=True)
class Start:
    """What the browser says of a run that it began."""

    ticket: str
    mode: Mode
    puzzle: int | None
    seed: int  # The one that it played on. This is checked, and never used.
    age: timedelta
    # The open run that the player agreed to end, and its revision on their screen.
    replaces: UUID | None = None
    seen: int = 0
    length: int = 0  # The moves made so far.
    complete: bool = False  # Played to its end.
    can_ask: bool = False  # The player has only just begun, and is looking at it.
    declined: bool = False  # Asked, they chose to keep the other run.


@dataclass
class Started:
    run: Run
    rival: Run | None = None  # The run that keeps the place which this one wanted.
    notice: str = ""


def begin(player: Player, run_id: UUID, start: Start) -> Started:
    """The run that this ticket's moves belong to, begun if this is the first that is heard of it."""
    ticket = Ticket.read(start.ticket, player, run_id)
    if start.puzzle and (recorded := player.runs.recorded().filter(puzzle=start.puzzle, seed=start.seed).first()):
        return Started(recorded)
    run = _draft(player, ticket, start)
    if spent := Run.objects.find(player.pk, run_id):
        if (spent.mode, spent.puzzle) == (run.mode, run.puzzle):
            return Started(spent, notice="" if spent.counts else _("The run begun here is kept as a practice run."))
        run.pk = uuid5(run_id, f"{run.mode}:{run.puzzle}")
        return _as_practice(player, run, _("Two tabs began a game at once. This one is kept as a practice run."))
    limits.count("new runs", player.pk)
    return _begin_daily(player, run, ticket, start) if start.puzzle else _begin_in_place(player, run, start)


def _draft(player: Player, ticket: Ticket, start: Start) -> Run:
    now = timezone.now()
    began = now - min(start.age, now - ticket.issued)
    seed = _daily_seed(player, start.puzzle, start.seed) if start.puzzle else ticket.seed
    run = runs.draft(player, start.mode, seed, id=ticket.run_id, puzzle=start.puzzle, created_at=began)
    if start.mode.has_rankings and ticket.standing != tickets.RANKED:
        as_guest = Unranked.GUEST if ticket.player_id == player.pk else Unranked.SIGNED_IN
        run.unranked = as_guest if ticket.standing == tickets.GUEST else Unranked.NOT_OPTED_IN
    return run


def _daily_seed(player: Player, number: int, played_on: int) -> int:
    if not Diary(player).has_opened(number):
        raise NotYet(
            _("%(daily)s has not opened yet. It is saved once it has.") % {"daily": run_title("daily", number)}
        )
    # A browser holds the unsalted seed only if the host set a salt after handing it out.
    unsalted = daily_seed(puzzle_date(number))
    return unsalted if played_on == unsalted else recording.seed_of(number)


def _begin_daily(player: Player, run: Run, ticket: Ticket, start: Start) -> Started:
    assert run.puzzle
    run.deadline = _deadline(Diary(player), run.puzzle, ticket)
    if run.deadline is None or run.seed != recording.seed_of(run.puzzle):
        words = _("%(daily)s can no longer be recorded, so your run is kept as practice.")
        return _as_practice(player, run, words % {"daily": run.title})
    flow.begin(player, run)
    if run.unranked == Unranked.GUEST and player.rankings_opt_in:
        entries.admit_guest_dailies(player)
        run.refresh_from_db()
    return Started(run)


def _deadline(diary: Diary, number: int, ticket: Ticket) -> datetime | None:
    """None if the puzzle cannot be recorded. A day gone by counts if the browser may have begun it on that day."""
    if number in diary.begun_lately:
        return None
    zone = diary.player.zone
    deadline = min(clock.opens_at(number + 2, zone), clock.closes_at(number))
    if diary.can_record(number):
        return recording.deadline(diary, number)
    in_time = ticket.issued < clock.opens_at(number + 1, zone) and diary.now < deadline + LATE_ALLOWANCE
    return deadline if in_time else None


def _begin_in_place(player: Player, run: Run, start: Start) -> Started:
    """An open run that the player has not seen is ended only on their word, or by a run that has gone further."""
    rival = next((rival for rival in Run.objects.lock_rivals(run) if not rival.passing), None)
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
