"""What this app holds about a player: for their download, and for their deletion."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from clubs import challenges, membership
from clubs.models import Attempt, Challenge


def lists(player: Player) -> dict[str, QuerySet[Any, Any]]:
    return {
        "clubs": player.memberships.values("club_id", "club__name", "is_owner", "joined_at"),
        "club_removals": player.removals.values("club_id", "removed_at"),
        "challenges": Challenge.objects.filter(run__player=player).values("key", "run_id", "created_at", "language"),
        "challenge_attempts": player.attempts.values("challenge__key", "run_id"),
    }


def forget(player_id: int) -> None:
    """Hand on or end what others share with a player who is being deleted. The caller holds the player's lock."""
    membership.leave_all(player_id)
    challenges.withdraw(Challenge.objects.filter(run__player=player_id))
    Attempt.objects.filter(player=player_id).delete()
