"""This package's part of a player's data download."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.db.models import F, QuerySet

from accounts.models import Player
from hosting.models import Check, Slip


def lists(player: Player) -> dict[str, QuerySet[Any, Any]]:
    """A report about the player comes without its sender and note, which are another player's."""
    report, run = ["name", "created_at", "outcome"], {"entry_id": F("run")}
    return {
        "made_by_staff": Slip.objects.filter(user__player=player).values("sheet__label", "sheet__created_at"),
        "checks": Check.objects.filter(run__player=player).values("finding", "moves", "released_at", **run),
        "reports_made": player.reports_made.values(*report, "note", **run),
        "reports_about_you": player.reports.values(*report, **run),
        "changes_made_as_staff": LogEntry.objects.filter(user__player=player).values("action_time", "change_message"),
    }
