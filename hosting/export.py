"""This package's part of a player's data download."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet

from accounts.models import Player
from hosting.models import Check, Slip


def lists(player: Player) -> dict[str, QuerySet[Any, Any]]:
    """A report about the player comes without its sender and note, which are another player's."""
    report = ["name", "entry_id", "created_at", "outcome"]
    return {
        "made_by_staff": Slip.objects.filter(user__player=player).values("sheet__label", "sheet__created_at"),
        "checks": Check.objects.filter(entry__player=player).values("entry_id", "finding", "moves", "released_at"),
        "reports_made": player.reports_made.values(*report, "note"),
        "reports_about_you": player.reports.values(*report),
        "changes_made_as_staff": LogEntry.objects.filter(user__player=player).values("action_time", "change_message"),
    }
