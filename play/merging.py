"""Moving a guest into the account that they have signed in to."""

from dataclasses import dataclass, field

from django.db import transaction

from accounts.models import Player, User
from dailies import recording
from dailies.diary import Diary
from games import runs
from games.kinds import Kind
from games.models import Run, Status, Unranked
from play import flow
from rankings import records
from trophies import awarding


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
    if Diary(guest).today > Diary(member).today:  # Before the guest's runs move the date past an open puzzle.
        recording.travel(member, guest.time_zone)
    clashes = [_settle(guest, own, member, other) for own, other in _rivals(guest, member)]
    played = guest.runs.filter(revision__gt=0).count()
    guest.runs.update(player=member)
    guest.graces.exclude(puzzle__in=member.graces.values("puzzle")).update(player=member)
    held = member.awards.count()
    awarding.move_awards(guest, member)
    merged = Merged(played, member.awards.count() - held, clashes)
    guest.delete()
    recording.rebuild(member)
    records.rebuild(member)
    awarding.settle([member.pk])
    return merged


def _rivals(guest: Player, member: Player) -> list[tuple[Run, Run]]:
    """Each run of the guest's whose place a run of the member's holds, with that run."""
    recorded = guest.runs.recorded()
    placed = recorded.open() | recorded.filter(puzzle__in=member.runs.recorded().values("puzzle"))
    return [
        (own, other)
        for own in list(placed.order_by("created_at").select_for_update(no_key=True))
        for other in member.runs.in_place_of(own).select_for_update(no_key=True)
    ]


def _claim(run: Run) -> tuple[int, int]:
    """The run with the higher claim keeps the place. On equal claims the account's does."""
    if run.status == Status.FINISHED:
        return 2, 0
    return int(run.is_open), run.move_count


def _settle(guest: Player, guests: Run, member: Player, members: Run) -> Clash:
    kept_guests = _claim(guests) > _claim(members)
    kept, gave_way = (guests, members) if kept_guests else (members, guests)
    if gave_way.puzzle:
        _make_practice(gave_way, kept)
    else:
        flow.end(member if kept_guests else guest, gave_way, runs.status_when_replaced(gave_way))
    return Clash(kept, gave_way, kept_guests)


def _make_practice(daily: Run, kept: Run) -> None:
    if daily.status == Status.PLAYING and (kept.is_open or daily.has_expired or not daily.revision):
        # Played on, it would rehearse a puzzle that can still be recorded.
        runs.end(daily, runs.status_when_replaced(daily))
    daily.kind, daily.origin, daily.unranked, daily.deadline = Kind.PRACTICE, kept, Unranked.PRACTICE, None
    daily.save()
