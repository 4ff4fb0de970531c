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
from games import runs
from games.kinds import Kind
from games.models import Run, Status, Unranked
from play import flow
from rankings import records
from trophies import awarding

_FORMER_IDS = 20


@dataclass
class Clash:
    """Two runs wanted one place."""

    kept: Run
    gave_way: Run
    kept_guests: bool


@dataclass
class Merged:
    runs: int
    trophies: int
    clashes: list[Clash] = field(default_factory=list)


@transaction.atomic
def adopt(guest_id: int, user: User) -> Merged | None:
    """What came along and what gave way, if the account already had a player."""
    # Both locks in one query, in id order, as a pass over all players takes them.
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
    guests_day, members_day = DailyStatus(guest).today, DailyStatus(member).today
    if guests_day > members_day and not member.zone_pinned:
        recording.change_zone(member, guest.time_zone)
    clashes = [clash for rivals in _rivals(guest, member) for clash in _settle(rivals, guest, member)]
    _discount([clash.gave_way for clash in clashes if clash.gave_way.puzzle], guest, member)
    both_played = Challenge.objects.filter(attempts__player=guest).filter(attempts__player=member)
    clashes += [_settle_attempts(challenge, guest, member) for challenge in both_played]
    guest.attempts.update(player=member)
    played = guest.runs.filter(revision__gt=0).count()
    guest.runs.filter(unranked=Unranked.GUEST).update(unranked=Unranked.SIGNED_IN)
    guest.runs.update(player=member)
    member.memberships.update(unchecked_since=timezone.now())
    guest.graces.exclude(puzzle__in=member.graces.values("puzzle")).update(player=member)
    filing.move_over(guest, member)
    held = member.awards.count()
    awarding.move_awards(guest, member)
    merged = Merged(played, member.awards.count() - held, clashes)
    member.former_ids = [*member.former_ids, guest.pk][-_FORMER_IDS:]
    member.save(update_fields=["former_ids"])
    recording.grant_grace(member, since=min(guests_day, members_day))
    recording.move_results(guest, member)
    records.hand_over(guest, member)
    guest.delete()
    awarding.settle([member.pk])
    return merged


def _discount(now_practice: list[Run], guest: Player, member: Player) -> None:
    """The account's runs that give way were never finished, which spares it a count of its whole past."""
    if any(run.player_id == guest.pk for run in now_practice):
        records.rebuild(guest)
    records.take_back(member, [run for run in now_practice if run.player_id == member.pk])


def _rivals(guest: Player, member: Player) -> list[list[Run]]:
    """For each place that both have a run in, those runs, the member's first."""
    recorded = guest.runs.recorded()
    placed = recorded.open() | recorded.filter(Exists(member.runs.recorded().filter(puzzle=OuterRef("puzzle"))))
    places = {(run.mode, run.puzzle): run for run in placed.order_by("created_at")}
    return [
        [*members, *guest.runs.in_place_of(run).select_for_update(no_key=True)]
        for run in places.values()
        if (members := list(member.runs.in_place_of(run).select_for_update(no_key=True)))
    ]


def _claim(run: Run) -> tuple[int, int]:
    """The run with the higher claim keeps the place. On equal claims the account's does."""
    if run.status == Status.FINISHED:
        return 2, 0
    return int(run.is_open), run.move_count


def _settle(rivals: list[Run], guest: Player, member: Player) -> list[Clash]:
    kept = max(rivals, key=_claim)
    others = [run for run in rivals if run != kept]
    for run in others:
        if run.puzzle:
            _make_practice(run, kept)
        else:
            flow.end(guest if run.player_id == guest.pk else member, run, runs.status_when_replaced(run))
    return [Clash(kept, run, kept.player_id == guest.pk) for run in others]


def _settle_attempts(challenge: Challenge, guest: Player, member: Player) -> Clash:
    """As for a Daily, except that the run which the challenge was made from always stands."""
    rivals = [player.runs.get(attempt__challenge=challenge) for player in (member, guest)]
    kept, other = sorted(rivals, key=lambda run: (run.pk == challenge.run_id, _claim(run)), reverse=True)
    Attempt.objects.filter(run=other).delete()
    _make_practice(other, kept)
    return Clash(kept, other, kept.player_id == guest.pk)


def _make_practice(run: Run, kept: Run) -> None:
    if run.status == Status.PLAYING and (kept.is_open or run.has_expired or not run.revision):
        # Played on, it would rehearse tiles that are still in play.
        runs.end(run, runs.status_when_replaced(run))
    run.kind, run.origin, run.unranked, run.deadline = Kind.PRACTICE, kept, Unranked.PRACTICE, None
    run.save()
