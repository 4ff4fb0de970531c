"""Changes to a whole player: each is one transaction under their lock."""

from typing import Any

from django.db import transaction

from accounts.models import Player
from dailies import recording
from games.models import Run
from games.queueing import enqueue
from play import tasks
from rankings import entries, records, standings


@transaction.atomic
def rebuild(player_id: int) -> None:
    """Recompute statistics, Bests, Daily results and streaks from the runs."""
    player = Player.objects.lock(player_id)
    recording.rebuild(player)
    records.rebuild(player)
    standings.sync_all(player)


@transaction.atomic
def travel(player_id: int, zone: str) -> Player:
    player = Player.objects.lock(player_id)
    if zone != player.time_zone:
        recording.travel(player, zone)
    return player


@transaction.atomic
def report_zone(player_id: int, zone: str) -> Player:
    """Follow the device to a zone, unless the player has pinned one."""
    player = Player.objects.lock(player_id)
    return player if player.zone_pinned else travel(player_id, zone)


@transaction.atomic
def change_settings(player_id: int, changes: dict[str, Any]) -> None:
    """Write these settings and no other. A `pinned_zone` of "" follows the device again."""
    if (zone := changes.pop("pinned_zone", None)) is not None:
        changes["zone_pinned"] = bool(zone)
    if zone:
        travel(player_id, zone)
    Player.objects.filter(pk=player_id).update(**changes)


@transaction.atomic
def set_opt_in(player_id: int, opt_in: bool) -> None:
    if opt_in:
        join_rankings(player_id)
    else:
        entries.set_opt_in(Player.objects.lock(player_id), False)


@transaction.atomic
def join_rankings(player_id: int) -> list[Run]:
    """Opt in, and return the Dailies begun as a guest that this enters."""
    player = Player.objects.lock(player_id)
    entries.set_opt_in(player, True)
    admitted = entries.admit_guest_dailies(player)
    for run in admitted:
        if not run.is_open:
            enqueue(tasks.verify, entries.enter(run).pk, player=run.player_id)
    return admitted


@transaction.atomic
def delete_online_records(player_id: int) -> bool:
    """Say whether they have all gone already."""
    player = Player.objects.lock(player_id)
    return entries.delete_all(player)
