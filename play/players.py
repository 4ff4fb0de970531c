"""Changes to a whole player: each is one transaction under their lock."""

from itertools import groupby

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model

from accounts.models import Player, User
from dailies import recording
from dailies.diary import Diary
from games import runs
from games.models import Run, Unranked
from play import flow
from rankings import entries, records, standings
from trophies import awarding


@transaction.atomic
def rebuild(player_id: int) -> None:
    """Recompute statistics, Bests, Daily results and streaks from the runs."""
    player = Player.objects.lock(player_id)
    recording.rebuild(player)
    records.rebuild(player)
    standings.sync(player)


@transaction.atomic
def travel(player_id: int, zone: str) -> Player:
    player = Player.objects.lock(player_id)
    if zone != player.time_zone:
        recording.travel(player, zone)
    return player


@transaction.atomic
def set_opt_in(player_id: int, opt_in: bool) -> None:
    entries.set_opt_in(Player.objects.lock(player_id), opt_in)


@transaction.atomic
def delete_online_records(player_id: int) -> None:
    entries.delete_all(Player.objects.lock(player_id))


@transaction.atomic
def delete(player_id: int) -> None:
    player = Player.objects.lock(player_id)
    entries.delete_all(player)
    _strike_from_admin_log([player, *filter(None, [player.user]), *player.awards.all()])
    (player.user or player).delete()


def _strike_from_admin_log(rows: list[Model]) -> None:
    """The log keeps each row's label, and those of these rows hold the username."""
    for model, alike in groupby(rows, type):
        logged = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
        logged.filter(object_id__in=[str(row.pk) for row in alike]).update(object_repr="(of a deleted player)")


@transaction.atomic
def adopt_guest(guest_id: int, user: User) -> None:
    """Give the user all that the guest has. A second call finds no guest and does nothing."""
    # Both locks in one query, in id order, as a pass over all players takes them.
    pair = Player.objects.filter(pk=guest_id, user=None) | Player.objects.filter(user=user)
    locked = {player.is_member: player for player in pair.order_by("pk").select_for_update(no_key=True)}
    guest, member = locked.get(False), locked.get(True)
    if guest and member:
        _merge(guest, member)
    elif guest:
        guest.user = user
        guest.save(update_fields=["user"])


def _merge(guest: Player, member: Player) -> None:
    if Diary(guest).today > Diary(member).today:  # Before the guest's runs move the date past an open puzzle.
        recording.travel(member, guest.time_zone)
    seen = member.runs.filter(puzzle__isnull=False).values("puzzle")
    clashing = list(guest.runs.recorded().filter(puzzle__in=seen))
    for run in guest.runs.open().select_for_update(no_key=True):
        if run in clashing:
            # It is about to become practice, where a run that either of them chose to practise comes first.
            if Run.objects.filter(player__in=[guest, member], practice=True).open().exists():
                flow.end(guest, run, runs.status_when_replaced(run))
            else:
                _make_practice([run])
        elif _rival(run, member):
            flow.end(guest, run, runs.status_when_replaced(run))
    _make_practice(clashing)
    guest.runs.update(player=member)
    guest.graces.exclude(puzzle__in=member.graces.values("puzzle")).update(player=member)
    awarding.move_awards(guest, member)
    guest.delete()
    rebuild(member.pk)
    awarding.settle([member.pk])


def _rival(run: Run, member: Player) -> bool:
    """Whether the member has an open run in the place that this one would take."""
    place = {"practice": True} if run.practice else {"practice": False, "mode": run.mode, "puzzle": run.puzzle}
    return member.runs.open().filter(**place).exists()


def _make_practice(dailies: list[Run]) -> None:
    Run.objects.filter(pk__in=[run.pk for run in dailies]).update(
        practice=True, unranked=Unranked.PRACTICE, deadline=None
    )
