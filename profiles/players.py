"""Changes to a whole player: each is one transaction under their lock."""

from typing import Any

from django.db import transaction

from accounts.models import Player
from dailies import recording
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
        recording.change_zone(player, zone)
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
    if "lessons_done" in changes:
        changes["lessons_done"] = Player.objects.lock(player_id).lessons_with(changes["lessons_done"])
    Player.objects.filter(pk=player_id).update(**changes)


@transaction.atomic
def delete_online_records(player_id: int) -> bool:
    """Returns False if a task has to finish the work."""
    return entries.delete_all(Player.objects.lock(player_id))
