"""Moving a guest into the account that they have signed in to."""

from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import Player, User
from clubs import challenges
from clubs.models import Attempt, Challenge
from coach.drills import filing
from dailies import recording
from dailies.status import DailyStatus
from games import runs, times
from games.kinds import Kind
from games.models import Run, Status, Unranked
from play import flow
from rankings import records
from rooms import player_data as room_data
from trophies import awarding

_FORMER_IDS = 20


@dataclass
class Conflict:
    """The guest and the account each had a run where only one is allowed: a mode's open run, a Daily or an attempt."""

    kept: Run
    displaced: Run
    kept_guest_run: bool


@dataclass
class Merged:
    runs: int
    trophies: int
    conflicts: list[Conflict] = field(default_factory=list)


@transaction.atomic
def adopt(guest_id: int, user: User) -> Merged | None:
    """Give the guest to the user. If the user already has a player, merge the two and return a summary."""
    # Both locks in one query, in id order, which is the order that a backfill uses.
    pair = Player.objects.filter(pk=guest_id, user=None) | Player.objects.filter(user=user)
    locked = {player.is_member: player for player in pair.order_by("pk").select_for_update(no_key=True)}
    guest, member = locked.get(False), locked.get(True)
    if guest and member:
        return _merge(guest, member)
    if guest:
        guest.user = user
        guest.save(update_fields=["user"])
    return None


def _merge(guest: Player, member: Player) -> Merged:
    challenges.lock_all_of(guest.pk, member.pk)
    room_data.merge(guest, member)
    guests_day, members_day = DailyStatus(guest).today, DailyStatus(member).today
    if guests_day > members_day and not member.zone_pinned:
        recording.change_zone(member, guest.time_zone)
    conflicts = [
        conflict for competing in _competing_runs(guest, member) for conflict in _resolve(competing, guest, member)
    ]
    _subtract_from_totals([conflict.displaced for conflict in conflicts if conflict.displaced.puzzle], guest, member)
    both_played = Challenge.objects.filter(attempts__player=guest).filter(attempts__player=member)
    conflicts += [_resolve_attempts(challenge, guest, member) for challenge in both_played]
    guest.attempts.update(player=member)
    played = guest.runs.filter(revision__gt=0).count()
    guest.runs.filter(unranked=Unranked.GUEST).update(unranked=Unranked.SIGNED_IN)
    guest.runs.update(player=member)
    member.memberships.update(unchecked_since=timezone.now())
    guest.graces.exclude(puzzle__in=member.graces.values("puzzle")).update(player=member)
    filing.merge_guest(guest, member)
    held = member.awards.count()
    awarding.move_awards(guest, member)
    merged = Merged(played, member.awards.count() - held, conflicts)
    member.former_ids = [*member.former_ids, guest.pk][-_FORMER_IDS:]
    member.home_corner = member.home_corner or guest.home_corner
    member.lessons_done = member.lessons_with(guest.lessons_done)
    member.save(update_fields=["former_ids", "home_corner", "lessons_done"])
    times.keep_best_splits(member, guest.best_splits)
    recording.grant_grace(member, since=min(guests_day, members_day))
    recording.move_results(guest, member)
    records.hand_over(guest, member)
    guest.delete()
    awarding.settle([member.pk])
    return merged


def _subtract_from_totals(now_practice: list[Run], guest: Player, member: Player) -> None:
    """The account's displaced runs are never finished ones, so its whole history need not be counted again."""
    if any(run.player_id == guest.pk for run in now_practice):
        records.rebuild(guest)
    records.take_back(member, [run for run in now_practice if run.player_id == member.pk])


def _competing_runs(guest: Player, member: Player) -> list[list[Run]]:
    """For each place that both have a run in, those runs, the member's first."""
    recorded = guest.runs.recorded()
    placed = recorded.open() | recorded.filter(Exists(member.runs.recorded().filter(puzzle=OuterRef("puzzle"))))
    places = {(run.mode, run.puzzle): run for run in placed.order_by("created_at")}
    return [
        [*members, *guest.runs.in_place_of(run).select_for_update(no_key=True)]
        for run in places.values()
        if (members := list(member.runs.in_place_of(run).select_for_update(no_key=True)))
    ]


def _priority(run: Run) -> tuple[int, int]:
    """The run with the higher priority is kept. On a tie, the account's is."""
    if run.status == Status.FINISHED:
        return 2, 0
    return int(run.is_open), run.move_count


def _resolve(competing: list[Run], guest: Player, member: Player) -> list[Conflict]:
    kept = max(competing, key=_priority)
    others = [run for run in competing if run != kept]
    for run in others:
        if run.puzzle:
            _make_practice(run, kept)
        else:
            flow.end(guest if run.player_id == guest.pk else member, run, runs.status_when_replaced(run))
    return [Conflict(kept, run, kept.player_id == guest.pk) for run in others]


def _resolve_attempts(challenge: Challenge, guest: Player, member: Player) -> Conflict:
    """As for a Daily, except that the run which the challenge was made from always stands."""
    competing = [player.runs.get(attempt__challenge=challenge) for player in (member, guest)]
    kept, other = sorted(competing, key=lambda run: (run.pk == challenge.run_id, _priority(run)), reverse=True)
    Attempt.objects.filter(run=other).delete()
    _make_practice(other, kept)
    return Conflict(kept, other, kept.player_id == guest.pk)


def _make_practice(run: Run, kept: Run) -> None:
    if run.status == Status.PLAYING and (kept.is_open or run.has_expired or not run.revision):
        # Left open, it would let the player preview the tiles of a run that is still in play.
        runs.end(run, runs.status_when_replaced(run))
    run.kind, run.origin, run.unranked, run.deadline = Kind.PRACTICE, kept, Unranked.PRACTICE, None
    run.save()
