"""Entering, settling and withdrawing scores. Callers hold the player's lock."""

from django.utils import timezone

from accounts.models import Player
from games.models import Run, Unranked
from rankings import standings
from rankings.models import Entry
from rankings.verification import is_too_fast


def enter(run: Run) -> Entry:
    return Entry.objects.create(
        run=run,
        player_id=run.player_id,
        mode=run.mode,
        puzzle=run.puzzle,
        score=run.score,
        played_at=run.last_move_at or run.created_at,
        too_fast=is_too_fast(run),
    )


def settle(player: Player, entry: Entry, fault: str) -> bool:
    """Store the verdict, unless the entry was settled or deleted while it was being replayed."""
    status = Entry.Status.REJECTED if fault else Entry.Status.VERIFIED
    if settled := Entry.objects.pending().filter(pk=entry.pk).update(status=status, reason=fault):
        standings.sync(player)
    return bool(settled)


def set_opt_in(player: Player, opt_in: bool) -> None:
    player.rankings_opt_in, player.rankings_offered = opt_in, True
    player.save(update_fields=["rankings_opt_in", "rankings_offered"])
    standings.sync(player)


def admit_guest_dailies(player: Player) -> list[Run]:
    """Let a new member's Dailies rank after all, while their deadlines have not passed."""
    dailies = player.runs.recorded().filter(unranked=Unranked.GUEST, deadline__gt=timezone.now())
    admitted = [run for run in dailies.select_for_update(no_key=True) if run.is_open or run.move_count]
    for run in admitted:
        run.unranked = ""
        run.save(update_fields=["unranked"])
    return admitted


def delete_all(player: Player) -> None:
    """Take the player off every board for good. Their runs stay, unranked."""
    player.runs.filter(unranked__in=["", Unranked.GUEST]).update(unranked=Unranked.DELETED)
    player.entries.update(hidden=True)
    standings.sync(player)
    player.entries.all().delete()
