"""Changes to a whole player: each is one transaction under their lock."""

from itertools import groupby

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model

from accounts.models import Player, User
from dailies import recording
from play import merging
from rankings import entries, records, standings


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


def adopt_guest(guest_id: int, user: User) -> None:
    """Give the user all that the guest has. A second call finds no guest and does nothing."""
    merging.adopt(guest_id, user)
